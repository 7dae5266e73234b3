import { type Bytes, viewOf } from '../../../bytes/arrays';
import { locked } from '../../../bytes/errors';
import type { ByteSource } from '../../../bytes/source';
import { loadChecksums } from '../../../codecs/checksums';
import { readContent } from '../../../model/content';
import type { GrfDirectory } from './directory';
import { openGrfEntry } from './entry';
import type { GrfPlan, GrfShared } from './layout';
import { methodOf, NO_LOCKS, unlessUnreadable } from './packing';

/** GRF Editor leaves this entry, with the CRC-32 of the key. Patches, and archives they were merged into, lack it. */
export const MARKER = '__encryption.info';
const MARKER_SIZE = 4;

/** How many entries are looked into for signs of a key. Each takes a read, which every opening waits for. */
const SAMPLE_SIZE = 4;
const SAMPLE_SIZE_WITH_KEY = 1024;
/** A key is wrong if this share of the sample stays locked. A few entries open by chance, and damaged ones never do. */
const MAX_STILL_LOCKED = 0.9;

/** Finds out whether the archive is under a server's key, and refuses a `key` that can be seen not to be that one. */
export async function surveyLocks(source: ByteSource, directory: GrfDirectory, key?: Bytes): Promise<GrfShared> {
  const sample = spreadOver(directory.count, key ? SAMPLE_SIZE_WITH_KEY : SAMPLE_SIZE).map((entry) =>
    directory.plan(entry),
  );
  const lockedAmong = async (plans: GrfPlan[], shared: GrfShared): Promise<GrfPlan[]> => {
    const methods = await Promise.all(plans.map((plan) => methodOf(source, plan, shared)));
    return plans.filter((_, index) => methods[index] === 'locked');
  };
  const looking = lockedAmong(sample, NO_LOCKS);
  const marker = directory.find(MARKER);
  const lockedPlans = await looking;
  const shared = { hasLocks: marker !== undefined || lockedPlans.length > 0, key };
  if (!key || !shared.hasLocks) return shared;

  const stillLocked = await lockedAmong(lockedPlans, shared);
  if (stillLocked.length < lockedPlans.length * MAX_STILL_LOCKED) return shared;
  if ((await markedSum(source, directory)) === (await sumOfKey(key))) return shared;
  throw wrongKey();
}

export const wrongKey = (): Error => locked('the password or key file is not the one that this archive is locked with');

export const sumOfKey = async (key: Bytes): Promise<number> => (await loadChecksums()).crc32(key);

/** The `sumOfKey` that an archive's marker holds. */
export async function markedSum(source: ByteSource, directory: GrfDirectory): Promise<number | undefined> {
  const marker = directory.find(MARKER);
  if (marker === undefined || directory.plan(marker).size !== MARKER_SIZE) return undefined;
  const content = await openGrfEntry(source, directory.plan(marker), NO_LOCKS)
    .then(readContent)
    .catch(unlessUnreadable);
  return content && viewOf(content).getUint32(0, true);
}

/** Up to `wanted` numbers below `count`, evenly spread, the first and the last among them. */
function spreadOver(count: number, wanted: number): number[] {
  const length = Math.min(count, wanted);
  return Array.from({ length }, (_, index) => Math.round((index * (count - 1)) / Math.max(1, length - 1)));
}
