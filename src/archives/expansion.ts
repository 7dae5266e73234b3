import { checkLimit, GiB } from '../bytes/limits';
import { type Entries, Mark, UNKNOWN_SIZE } from '../model/entries';

/** No codec unpacks further, so only entries that share their stored bytes can pass it. */
const MAX_EXPANSION = 8192;
/** What an entry that states no size may hold. */
const ZLIB_EXPANSION = 1032;
const ALWAYS_ALLOWED = 4 * GiB;

/** Refuses a small archive that would keep a job busy for hours. Sizes that cannot be true fail entry by entry. */
export function checkTotalExpansion({ count, sizes, storedSizes, marks }: Entries, fileSize: number): void {
  let total = 0;
  for (let entry = 0; entry < count; entry++) {
    const stored = storedSizes[entry];
    const size = sizes[entry] === UNKNOWN_SIZE ? stored * ZLIB_EXPANSION : sizes[entry];
    if (stored <= fileSize && size <= stored * MAX_EXPANSION && !(marks[entry] & Mark.decoy)) total += size;
  }
  const limit = ALWAYS_ALLOWED + fileSize * MAX_EXPANSION;
  checkLimit('its entries share their stored bytes, and their size together', total, limit);
}
