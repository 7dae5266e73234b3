/** The library as Node gets it: with paths, and with threads for large jobs. */
import { NodeSession } from './library/node/session';
import { openIn } from './library/objects/stack';
import type { OpenOptions, PackOptions, Source } from './library/types/options';
import type { PackResult } from './library/types/results';
import type { Stack } from './library/types/stack';

export * from './index';

/** Opens archives or a game's folder as one stack, in which later ones win. */
export function open(sources: Source | Iterable<Source>, options: OpenOptions = {}): Promise<Stack> {
  return openIn(new NodeSession(), sources, options);
}

/** Builds an archive from a folder, in the format that the extension of `out` names. Records come as `.dbr` text. */
export async function pack(folder: string, out: string, options: PackOptions = {}): Promise<PackResult> {
  return (await import('./library/node/pack')).packFolder(folder, out, options);
}
