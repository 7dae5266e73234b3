// Importing by name lets the bundler leave the library's other algorithms out of the chunk.
export { createAdler32, createCRC32, createMD5 } from 'hash-wasm';
