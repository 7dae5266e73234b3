import { ByteBuilder } from './builder';

export const FILE_TIME_SIZE = 8;
/** Windows counts time in 100 ns ticks from 1601. A double holds that to within 2 microseconds. */
const TICKS_PER_MS = 10_000;
const MS_BEFORE_UNIX = 11_644_473_600_000;

export const fileTimeToUnixMs = (ticks: number): number => Math.floor(ticks / TICKS_PER_MS) - MS_BEFORE_UNIX;

export const unixMsToFileTime = (ms: number): number => (Math.floor(ms) + MS_BEFORE_UNIX) * TICKS_PER_MS;

/** Gives the stored form of a time, or zeros for one that is not known. */
export const fileTimeBytes = (ms: number | undefined): Uint8Array =>
  new ByteBuilder(FILE_TIME_SIZE).u64(ms === undefined ? 0 : unixMsToFileTime(ms)).finish();
