/** The library as a browser's bundler gets it. Node gets `node.ts`, which has the same names and more. */
import { startBlobSession } from './library/blob-session';
import { openIn } from './library/objects/stack';
import type { OpenOptions, Source } from './library/types/options';
import type { Stack } from './library/types/stack';

export { type ErrorKind, RummageError } from './bytes/errors';
export type * from './library/types/options';
export type * from './library/types/results';
export type * from './library/types/stack';
export type { Decoded } from './model/decoded';
export type { Field } from './model/records';
export type { ShapeKind, Shapes } from './model/shapes';
export type { Cell } from './model/shapes/table';

/** Opens archives or a game's folder as one stack, in which later ones win. Paths work only in Node. */
export function open(sources: Source | Iterable<Source>, options: OpenOptions = {}): Promise<Stack> {
  return openIn(startBlobSession(), sources, options);
}
