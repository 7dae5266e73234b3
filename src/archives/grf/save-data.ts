import { type Bytes, NO_BYTES } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { RangeCopier } from '../../bytes/copy';
import { damaged } from '../../bytes/errors';
import type { ByteSource } from '../../bytes/source';
import type { ByteTarget } from '../../bytes/target';
import { Mark } from '../../model/entries';
import type { Job } from '../../model/job';
import { foldPath } from '../../model/paths';
import { countBytes, forEntry } from '../../model/save-steps';
import type { EntryToSave, SaveOrder } from '../../model/saving';
import { Deflater } from './deflater';
import { DES_BLOCK, wholeBlocks } from './des';
import { Flag, type GrfPlan } from './layout';
import { MARKER } from './locks';
import { checkFits, MAX_U32 } from './new-names';
import { findPacking, statedMethod, unlessUnreadable } from './packing';
import { type Keys, keysOf } from './save-keys';
import { type Contents, checkReadable, type GrfDonor, isGrfDonor, newEntry, sizeOf } from './save-order';
import { locker } from './server-key';
import type { Row } from './table-writer';

/** How a GRF and a THOR differ in their data. */
export interface Container {
  /** What to call it, if it ends at 4 GiB. */
  limited?: string;
  /** At most this much is not the entries' data. */
  overhead: number;
  isPadded: boolean;
  /** Whether a row of it can say what these flags say. */
  holds(flags: number, donor: GrfDonor): boolean;
}

export interface PreparedData {
  notes: string[];
  /** Gives a row for each entry. */
  write(target: ByteTarget, job: Job): Promise<Row[]>;
}

interface Copy extends Row {
  index: number;
}

interface Fresh {
  index: number;
  entry: EntryToSave;
  size: number;
  key?: Bytes;
}

const DELETION: Row = { packed: 0, aligned: 0, size: 0, flags: Flag.deletion, offset: 0 };

/** zlib's own bound for content that does not shrink, and padding. */
const mostPacked = (size: number): number => size + size / 2048 + 32;

/** Decides for each entry whether its stored bytes are copied or its content is packed, and refuses what cannot be. */
export async function prepareData(
  order: SaveOrder,
  { entries, names }: Contents,
  container: Container,
  job: Job,
): Promise<PreparedData> {
  const keys = await keysOf(order);
  const copies = new Map<ByteSource, Copy[]>();
  const fresh: Fresh[] = [];
  for (const [index, entry] of entries.entries()) {
    job.signal.throwIfAborted();
    if (entry.marks & Mark.deletion) continue;
    const { from } = entry;
    const donor = from?.isIntact ? from.donor : undefined;
    if (from && isGrfDonor(donor)) {
      const plan = donor.archive.plan(from.entry);
      const isForeign = keys.foreign.has(donor);
      const isInDoubt = isForeign || (plan.packed === plan.size && (order.encrypt || donor !== order.base));
      const isCopied =
        container.holds(plan.flags, donor) &&
        (plan.size > 0 || (plan.packed > 0 && isInside(plan, donor))) &&
        !(isForeign && isMarker(entry, names[index])) &&
        (!isInDoubt || (await meansTheSame(donor, plan, isForeign)));
      if (isCopied) {
        if (!isInside(plan, donor)) {
          throw damaged(`"${entry.path}" lies beyond the end of its archive, which is cut short. Delete or replace it`);
        }
        if (!copies.has(donor.source)) copies.set(donor.source, []);
        copies.get(donor.source)?.push(copyOf(index, donor, from.entry, plan));
        continue;
      }
    }
    fresh.push({ index, ...(await toPack(entry, names[index], keys)) });
  }

  let copied = 0;
  for (const rows of copies.values()) {
    let end = 0;
    for (const { index, offset, aligned } of rows.sort((a, b) => a.offset - b.offset)) {
      copied += Math.max(0, offset + aligned - Math.max(end, offset - DES_BLOCK));
      end = Math.max(end, offset + aligned);
      if (container.overhead + copied > MAX_U32) checkFits(entries[index].path, container.limited, Infinity);
    }
  }
  await checkRoom(fresh, container.overhead + copied, container, job);

  return {
    notes: keys.notes,
    async write(target, job) {
      const count = countBytes(copied + totalSize(fresh), job);
      const rows = entries.map(() => DELETION);
      const copier = new RangeCopier(target, (chunk) => count(chunk.length));
      for (const [source, ofSource] of copies) {
        for (const row of ofSource)
          rows[row.index] = { ...row, offset: await copier.copy(source, row.offset, row.aligned) };
      }
      await copier.flush();
      for (const file of fresh) rows[file.index] = await pack(file, target, container, count);
      return rows;
    },
  };
}

const isInside = ({ offset, length }: GrfPlan, { source }: GrfDonor): boolean => offset + length <= source.size;

const isMarker = (entry: EntryToSave, name: Bytes): boolean =>
  name.length === MARKER.length && foldPath(entry.path) === MARKER;

const totalSize = (files: Fresh[]): number => files.reduce((total, { size }) => total + size, 0);

/** Not so for an entry under another key, nor for one that is stored without saying so: among locks it would pass for locked. */
async function meansTheSame({ source, archive }: GrfDonor, plan: GrfPlan, isForeign: boolean): Promise<boolean> {
  if (statedMethod(plan)) return true;
  const packing = await findPacking(source, plan, archive.shared).catch(unlessUnreadable);
  if (!packing) return true;
  return packing.isKeyed || packing.method === 'locked' ? !isForeign : plan.packed !== plan.size;
}

function copyOf(index: number, { source, archive }: GrfDonor, entry: number, plan: GrfPlan): Copy {
  const { offset, length, packed, size, flags } = plan;
  const stated = archive.listing.directory.alignedSize(entry);
  const isPadding = stated > length && stated <= wholeBlocks(length) && offset + stated <= source.size;
  return { index, packed, aligned: isPadding ? stated : length, size, flags, offset };
}

async function toPack(given: EntryToSave, name: Bytes, keys: Keys): Promise<Omit<Fresh, 'index'>> {
  const donor = given.from?.donor;
  const isForeign = isGrfDonor(donor) && keys.foreign.has(donor);
  await checkReadable(
    given,
    isForeign ? 'other entries are under another key' : 'cannot be copied to this kind of archive',
  );
  if (!isMarker(given, name)) return { entry: given, size: await sizeOf(given), key: keys.newKey };
  const entry = isForeign && keys.sum ? newEntry(MARKER, new ByteBuilder().u32(keys.sum).finish()) : given;
  return { entry, size: await sizeOf(entry) };
}

/** Where the limit is in reach, only packing the new entries once for trial tells whether they fit. */
async function checkRoom(files: Fresh[], used: number, container: Container, job: Job): Promise<void> {
  const count = countBytes(totalSize(files), job);
  let most = files.reduce((total, { size }) => total + mostPacked(size), 0);
  const trial = {
    size: container.limited ? used : 0,
    append: async (bytes: Uint8Array): Promise<void> => void (trial.size += bytes.length),
  };
  for (const file of files) {
    const worst = container.limited ? trial.size + most : mostPacked(file.size);
    if (worst > MAX_U32) await pack(file, trial, container, count);
    most -= mostPacked(file.size);
  }
}

async function pack(
  { entry, size, key }: Fresh,
  target: Pick<ByteTarget, 'size' | 'append'>,
  { isPadded, limited }: Container,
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
  checkFits(entry.path, 'an entry', aligned);
  checkFits(entry.path, limited, target.size);
  return { packed, aligned, size, flags: Flag.file, offset };
}
