import { tooLarge } from './errors';

export const KiB = 1024;
export const MiB = 1024 * KiB;
export const GiB = 1024 * MiB;

/** Each is far above what the games ship; `docs/limits.md` lists them for users. */
export const LIMITS = {
  entries: 5_000_000,
  /** An archive's unpacked directory. */
  tableBytes: 512 * MiB,
  /** All names of one archive together. */
  nameBytes: 400 * MiB,
  /** Whatever has to be in memory in one piece. Entries that can be read in parts have no limit. */
  pieceBytes: GiB,
  /** A file that is decoded for a preview or a conversion. */
  assetBytes: 256 * MiB,
  pixels: 8192 * 8192,
  nesting: 8,
} as const;

/** Refuses a stated size or count before anything is allocated for it. */
export function checkLimit(what: string, stated: number, limit: number): void {
  if (stated > limit) {
    throw tooLarge(`${what} is ${stated.toLocaleString('en')}, above the limit of ${limit.toLocaleString('en')}`);
  }
}
