import { type Bytes, NO_BYTES } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import type { ByteTarget } from '../../../bytes/target';
import type { Job } from '../../../model/job';
import { countBytes, forEntry } from '../../../model/save-steps';
import type { EntryToSave } from '../../../model/saving';
import { Deflater } from './deflater';
import { wholeBlocks } from './des';
import { Flag } from './layout';
import { MARKER } from './locks';
import { checkFits, ENTRY_LIMIT } from './new-names';
import type { Row } from './rows';
import { isMarker, type Keys } from './save-keys';
import { type Container, checkReadable, isGrfDonor, newEntry, sizeOf } from './save-order';
import { locker } from './server-key';

/** An entry whose content is packed anew, and locked if there is a `key`. */
export interface Fresh {
  entry: EntryToSave;
  size: number;
  key?: Bytes;
}

/** zlib's own bound for content that does not shrink, and padding. */
const mostPacked = (size: number): number => size + size / 2048 + 32;

export const totalSize = (files: Fresh[]): number => files.reduce((total, { size }) => total + size, 0);

export async function toPack(given: EntryToSave, keys: Keys): Promise<Fresh> {
  const donor = given.from?.donor;
  const isForeign = isGrfDonor(donor) && keys.foreign.has(donor);
  await checkReadable(
    given,
    isForeign ? 'other entries are under another key' : 'cannot be copied to this kind of archive',
  );
  if (!isMarker(given)) return { entry: given, size: await sizeOf(given), key: keys.newKey };
  const entry =
    isForeign && keys.sum !== undefined ? newEntry(MARKER, new ByteBuilder().u32(keys.sum).finish()) : given;
  return { entry, size: await sizeOf(entry) };
}

/** Where the limit is in reach, only packing the new entries once for trial tells whether they fit. */
export async function checkRoom(files: Fresh[], used: number, container: Container, job: Job): Promise<void> {
  const count = countBytes(totalSize(files), job);
  let most = files.reduce((total, { size }) => total + mostPacked(size), 0);
  const trial = {
    size: container.limit ? used : 0,
    append: async (bytes: Uint8Array): Promise<void> => void (trial.size += bytes.length),
  };
  for (const file of files) {
    const worst = container.limit ? trial.size + most : mostPacked(file.size);
    if (worst >= (container.limit ?? ENTRY_LIMIT).size) await packFresh(file, trial, container, count);
    most -= mostPacked(file.size);
  }
}

export async function packFresh(
  { entry, size, key }: Fresh,
  target: Pick<ByteTarget, 'size' | 'append'>,
  { isPadded, limit }: Container,
  count: (length: number) => void,
): Promise<Row> {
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
