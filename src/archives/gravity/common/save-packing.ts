import { type Bytes, concat, NO_BYTES } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { MiB } from '../../../bytes/limits';
import type { ByteTarget } from '../../../bytes/target';
import { createHasher } from '../../../codecs/checksums';
import { DEFLATE_PART_SIZE, LAST_BLOCK, ZLIB_HEADER } from '../../../codecs/deflate';
import type { Job } from '../../../model/job';
import { DEFLATE_PART_CODEC, ZLIB_CODEC } from '../../../model/pack-codecs';
import { type PackQueue, queueEntries } from '../../../model/packing';
import { countBytes, forEntry, newEntry } from '../../../model/save-steps';
import type { EntryToSave, Packer } from '../../../model/saving';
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

/** A bound for content that does not shrink, with any deflater, and for padding. */
const mostPacked = (size: number): number => size + size / 512 + 64;
/** A larger entry is packed in parts, on several threads and without being held whole. */
const MAX_WHOLE_SIZE = 8 * MiB;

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
export async function checkRoom(
  files: EntryToPack[],
  used: number,
  rules: DataRules,
  job: Job,
  packer?: Packer,
): Promise<void> {
  const { limit } = rules;
  const doubtful = limit ? files : files.filter(({ size }) => mostPacked(size) >= ENTRY_LIMIT.size);
  const count = countBytes(totalSize(doubtful), job);
  const queue = queueFiles(doubtful, packer, job);
  let most = doubtful.reduce((total, { size }) => total + mostPacked(size), 0);
  const trial = { size: used, append: async (bytes: Uint8Array): Promise<void> => void (trial.size += bytes.length) };
  for (const file of doubtful) {
    if (limit && trial.size + most < limit.size) return;
    await packEntry(file, queue, trial, rules, count);
    most -= mostPacked(file.size);
  }
}

export const queueFiles = (files: readonly EntryToPack[], packer: Packer | undefined, job: Job): PackQueue =>
  queueEntries(
    files.map(({ entry }) => entry),
    (index) =>
      files[index].size > MAX_WHOLE_SIZE
        ? { codec: DEFLATE_PART_CODEC, pieceSize: DEFLATE_PART_SIZE }
        : { codec: ZLIB_CODEC, pieceSize: Infinity },
    packer,
    job,
  );

/** Writes the entry that is next in the queue. */
export async function packEntry(
  { entry, size, key }: EntryToPack,
  queue: PackQueue,
  target: Pick<ByteTarget, 'size' | 'append'>,
  { isPadded, limit }: DataRules,
  count: (length: number) => void,
): Promise<GrfRow> {
  const offset = target.size;
  const lock = key && locker(key, size);
  const append = (bytes: Uint8Array): Promise<void> => {
    const stored = lock ? new Uint8Array(bytes) : bytes;
    lock?.(stored);
    return target.append(stored);
  };
  // Parts are bare deflate blocks, so zlib's header and sum are put around them here.
  const adler = size > MAX_WHOLE_SIZE ? await createHasher('Adler-32') : undefined;
  if (adler) await append(ZLIB_HEADER);
  await forEntry(entry, async () => {
    for await (const { content, packed } of queue.next()) {
      count(content.length);
      adler?.update(content);
      await append(packed);
    }
  });
  if (adler) await append(concat([LAST_BLOCK, adler.digest('binary')]));
  if (target.size === offset) await append(ZLIB_CODEC.pack(NO_BYTES));
  const packed = target.size - offset;
  if (isPadded) await append(new Uint8Array(wholeBlocks(packed) - packed));
  const aligned = target.size - offset;
  checkFits(entry.path, ENTRY_LIMIT, aligned);
  checkFits(entry.path, limit, target.size);
  return { packed, aligned, size, flags: Flag.file, offset };
}
