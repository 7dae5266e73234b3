import { type Bytes, NO_BYTES } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import type { ByteTarget } from '../../../bytes/target';
import type { Job } from '../../../model/job';
import { countBytes, forEntry, newEntry } from '../../../model/save-steps';
import type { EntryToSave } from '../../../model/saving';
import { Deflater } from './deflater';
import { wholeBlocks } from './des';
import { Flag } from './layout';
import { MARKER } from './locks';
import { checkFits, ENTRY_LIMIT } from './new-names';
import type { GrfRow } from './rows';
import { isMarker, type ServerKeys } from './save-keys';
import { checkReadable, type DataRules, isGrfSource, sizeOf } from './save-request';
import { locker } from './server-key';

/** An entry whose content is packed anew, and locked if there is a `key`. */
export interface EntryToPack {
  entry: EntryToSave;
  size: number;
  key?: Bytes;
}

/** zlib's own bound for content that does not shrink, and padding. */
const mostPacked = (size: number): number => size + size / 2048 + 32;

export const totalSize = (files: EntryToPack[]): number => files.reduce((total, { size }) => total + size, 0);

export async function toPack(given: EntryToSave, keys: ServerKeys): Promise<EntryToPack> {
  const sourceArchive = given.from?.sourceArchive;
  const isForeign = isGrfSource(sourceArchive) && keys.foreign.has(sourceArchive);
  await checkReadable(
    given,
    isForeign ? 'other entries are under another key' : 'cannot be copied to this kind of archive',
  );
  if (!isMarker(given)) return { entry: given, size: await sizeOf(given), key: keys.newKey };
  const entry =
    isForeign && keys.sum !== undefined ? newEntry(MARKER, new ByteBuilder().u32(keys.sum).finish()) : given;
  return { entry, size: await sizeOf(entry) };
}

/** Refuses new entries that do not fit. Near the limit, they are packed once without writing to learn their sizes. */
export async function checkRoom(files: EntryToPack[], used: number, rules: DataRules, job: Job): Promise<void> {
  const count = countBytes(totalSize(files), job);
  let most = files.reduce((total, { size }) => total + mostPacked(size), 0);
  const trial = {
    size: rules.limit ? used : 0,
    append: async (bytes: Uint8Array): Promise<void> => void (trial.size += bytes.length),
  };
  for (const file of files) {
    const worst = rules.limit ? trial.size + most : mostPacked(file.size);
    if (worst >= (rules.limit ?? ENTRY_LIMIT).size) await packEntry(file, trial, rules, count);
    most -= mostPacked(file.size);
  }
}

export async function packEntry(
  { entry, size, key }: EntryToPack,
  target: Pick<ByteTarget, 'size' | 'append'>,
  { isPadded, limit }: DataRules,
  count: (length: number) => void,
): Promise<GrfRow> {
  const offset = target.size;
  const lock = key && locker(key, size);
  const append = (bytes: Uint8Array): Promise<void> => {
    lock?.(bytes);
    return target.append(bytes);
  };
  const deflater = new Deflater(append, 'zlib');
  await forEntry(entry, () => deflater.putAll(entry.stream(), count));
  await deflater.put(NO_BYTES, true);
  const packed = target.size - offset;
  if (isPadded) await append(new Uint8Array(wholeBlocks(packed) - packed));
  const aligned = target.size - offset;
  checkFits(entry.path, ENTRY_LIMIT, aligned);
  checkFits(entry.path, limit, target.size);
  return { packed, aligned, size, flags: Flag.file, offset };
}
