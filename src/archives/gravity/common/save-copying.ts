import { damaged } from '../../../bytes/errors';
import type { EntryToSave, SaveRequest } from '../../../model/saving';
import { wholeBlocks } from './des';
import type { GrfPlan } from './layout';
import { findPacking, mayBeCiphertext, statedMethod, unlessUnreadable } from './packing';
import type { GrfRow } from './rows';
import { isMarker, type ServerKeys } from './save-keys';
import { type DataRules, type GrfSourceArchive, isGrfSource } from './save-request';

/** Where an entry's stored bytes lie, if they mean the same in the new archive. */
export async function findCopy(
  entry: EntryToSave,
  { base, encrypt }: SaveRequest,
  rules: DataRules,
  keys: ServerKeys,
): Promise<{ sourceArchive: GrfSourceArchive; row: GrfRow } | undefined> {
  const { from } = entry;
  if (!from?.isIntact || !isGrfSource(from.sourceArchive)) return undefined;
  const { sourceArchive } = from;
  const plan = sourceArchive.archive.plan(from.entry);
  const { offset, length, packed, size, flags } = plan;
  const isInside = offset + length <= sourceArchive.source.size;
  const isForeign = keys.foreign.has(sourceArchive);
  // An empty file needs no stream in a THOR, but does in a GRF.
  const lacksStream = size === 0 && (packed === 0 || !isInside);
  if (!rules.holds(flags, sourceArchive) || lacksStream || (isForeign && isMarker(entry))) return undefined;
  const isInDoubt = isForeign || (packed === size && (encrypt || sourceArchive !== base));
  if (isInDoubt && !(await meansTheSame(sourceArchive, plan, isForeign))) return undefined;
  if (!isInside) {
    throw damaged(`"${entry.path}" lies beyond the end of its archive, which is cut short. Delete or replace it`);
  }

  const stated = sourceArchive.archive.index.directory.alignedSize(from.entry);
  const isPadded = stated > length && stated <= wholeBlocks(length) && offset + stated <= sourceArchive.source.size;
  return { sourceArchive, row: { offset, packed, aligned: isPadded ? stated : length, size, flags } };
}

/**
 * Whether copied bytes would be read the same way in the new archive. They would not if they are under another key,
 * or if they are stored unpacked without a flag, since among locked entries such bytes are taken for locked.
 */
async function meansTheSame(
  { source, archive }: GrfSourceArchive,
  plan: GrfPlan,
  isForeign: boolean,
): Promise<boolean> {
  if (statedMethod(plan)) return true;
  const packing = await findPacking(source, plan, archive.shared).catch(unlessUnreadable);
  if (!packing || packing.method === 'unknown') return true;
  // Once packed as if it were content, a locked stream would no longer open with its key.
  if (packing.method === 'stored' && (await mayBeCiphertext(packing.stream))) return !isForeign;
  return packing.isKeyed || packing.method === 'locked' ? !isForeign : plan.packed !== plan.size;
}
