// The peers import Node's modules, but use none of them on the paths that are timed.
export default { Readable: class {} };
