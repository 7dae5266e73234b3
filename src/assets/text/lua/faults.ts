import type { Bytes } from '../../../bytes/arrays';
import { RummageError } from '../../../bytes/errors';
import type { ArchiveTraits } from '../../../model/asset';
import { readChunk } from './chunk';
import { parseSource } from './parse';

/** A version or a size that Rummage does not read is no fault of the file. */
function damageFoundBy(read: () => unknown): string[] {
  try {
    read();
    return [];
  } catch (error) {
    if (!(error instanceof RummageError)) throw error;
    return error.kind === 'unsupported' || error.kind === 'too-large' ? [] : [error.message];
  }
}

export const faultsOfChunk = (bytes: Bytes): string[] => damageFoundBy(() => readChunk(bytes));

/** The parser knows Lua 5.1, and Warcraft III has Lua 5.3. */
export const faultsOfSource = (bytes: Bytes, { game }: ArchiveTraits): string[] =>
  game === 'blizzard' ? [] : damageFoundBy(() => parseSource(bytes));
