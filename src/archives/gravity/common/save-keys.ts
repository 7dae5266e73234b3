import type { Bytes } from '../../../bytes/arrays';
import { invalid } from '../../../bytes/errors';
import { foldPath } from '../../../model/paths';
import type { EntryToSave, SaveRequest } from '../../../model/saving';
import { MARKER, markedSum, sumOfKey } from './locks';
import { type GrfSourceArchive, isGrfSource } from './save-request';

/** A client has one server's key, so all locked entries of an archive must be under the same. */
export interface ServerKeys {
  /** The source archives whose key is known to be another. */
  foreign: Set<GrfSourceArchive>;
  /** The `sumOfKey` of the archive's key. */
  sum?: number;
  /** For entries that are encoded anew. */
  newKey?: Bytes;
  notes: string[];
}

export const isMarker = ({ path }: EntryToSave): boolean => foldPath(path) === MARKER;

export async function keysOf({ base, entries, encrypt }: SaveRequest): Promise<ServerKeys> {
  const sourceArchives = new Set([base]);
  for (const { from } of entries) sourceArchives.add(from?.sourceArchive);
  const lockedArchives = [...sourceArchives].filter(isGrfSource).filter(({ archive }) => archive.locks?.takesSecret);
  const key = lockedArchives.map(({ archive }) => archive.shared.key).find(Boolean);
  if (encrypt && !key) {
    throw invalid("new entries can be encrypted only with a server's key. Unlock an archive of that server first");
  }

  const sums = await Promise.all(
    lockedArchives.map(({ source, archive: { shared, index } }) =>
      shared.key ? sumOfKey(shared.key) : markedSum(source, index.directory),
    ),
  );
  const sum = key ? await sumOfKey(key) : sums.find((found) => found !== undefined);
  const doubt = 'the locked entries come from several archives, and the game reads them only if all have the same key';
  return {
    foreign: new Set(lockedArchives.filter((_, index) => sums[index] !== undefined && sums[index] !== sum)),
    sum,
    newKey: encrypt ? key : undefined,
    notes: sums.length > 1 && sums.includes(undefined) ? [doubt] : [],
  };
}
