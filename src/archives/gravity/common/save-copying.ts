import { damaged } from '../../../bytes/errors';
import type { EntryToSave, SaveOrder } from '../../../model/saving';
import { wholeBlocks } from './des';
import type { GrfPlan } from './layout';
import { findPacking, mayBeCiphertext, statedMethod, unlessUnreadable } from './packing';
import type { Row } from './rows';
import { isMarker, type Keys } from './save-keys';
import { type Container, type GrfDonor, isGrfDonor } from './save-order';

/** Where an entry's stored bytes lie, if they mean the same in the new archive. */
export async function findCopy(
  entry: EntryToSave,
  { base, encrypt }: SaveOrder,
  container: Container,
  keys: Keys,
): Promise<{ donor: GrfDonor; row: Row } | undefined> {
  const { from } = entry;
  if (!from?.isIntact || !isGrfDonor(from.donor)) return undefined;
  const { donor } = from;
  const plan = donor.archive.plan(from.entry);
  const { offset, length, packed, size, flags } = plan;
  const isInside = offset + length <= donor.source.size;
  const isForeign = keys.foreign.has(donor);
  // An empty file needs no stream in a THOR, but does in a GRF.
  const lacksStream = size === 0 && (packed === 0 || !isInside);
  if (!container.holds(flags, donor) || lacksStream || (isForeign && isMarker(entry))) return undefined;
  const isInDoubt = isForeign || (packed === size && (encrypt || donor !== base));
  if (isInDoubt && !(await meansTheSame(donor, plan, isForeign))) return undefined;
  if (!isInside) {
    throw damaged(`"${entry.path}" lies beyond the end of its archive, which is cut short. Delete or replace it`);
  }

  const stated = donor.archive.listing.directory.alignedSize(from.entry);
  const isPadded = stated > length && stated <= wholeBlocks(length) && offset + stated <= donor.source.size;
  return { donor, row: { offset, packed, aligned: isPadded ? stated : length, size, flags } };
}

/** Not so under another key, nor if it may be stored without saying so: among locks it would pass for locked. */
async function meansTheSame({ source, archive }: GrfDonor, plan: GrfPlan, isForeign: boolean): Promise<boolean> {
  if (statedMethod(plan)) return true;
  const packing = await findPacking(source, plan, archive.shared).catch(unlessUnreadable);
  if (!packing || packing.method === 'unknown') return true;
  // Once packed as if it were content, a locked stream would no longer open with its key.
  if (packing.method === 'stored' && (await mayBeCiphertext(packing.stream))) return !isForeign;
  return packing.isKeyed || packing.method === 'locked' ? !isForeign : plan.packed !== plan.size;
}
