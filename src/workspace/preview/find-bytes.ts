import { MiB } from '../../bytes/limits';
import type { ByteSource } from '../../bytes/source';
import type { Job } from '../../model/job';

const WINDOW = 2 * MiB;

export interface ByteSearch {
  pattern: Uint8Array;
  /** Of ASCII letters. */
  ignoreCase: boolean;
  /** The first offset tried. */
  from: number;
  backwards: boolean;
}

const AS_THEY_ARE = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const LOWER_CASE = AS_THEY_ARE.map((byte) => (byte >= 0x41 && byte <= 0x5a ? byte | 0x20 : byte));

/** The nearest match in one direction, going round at the end. */
export async function findBytes(source: ByteSource, search: ByteSearch, job: Job): Promise<number | undefined> {
  const { backwards } = search;
  const folded = search.ignoreCase ? LOWER_CASE : AS_THEY_ARE;
  const pattern = search.pattern.map((byte) => folded[byte]);
  const split = Math.max(0, Math.min(source.size, backwards ? search.from + 1 : search.from));
  const windows = [...windowsOf(split, source.size), ...windowsOf(0, split)];
  let done = 0;
  for (const [start, length] of backwards ? windows.reverse() : windows) {
    // The extra bytes complete a match that starts in this window.
    const bytes = await source.read(start, length + pattern.length - 1);
    job.signal.throwIfAborted();
    const last = bytes.length - pattern.length;
    for (let at = backwards ? last : 0; at >= 0 && at <= last; at += backwards ? -1 : 1) {
      let same = 0;
      while (same < pattern.length && folded[bytes[at + same]] === pattern[same]) same++;
      if (same === pattern.length) return start + at;
    }
    done += length;
    job.progress(done, source.size);
  }
  return undefined;
}

function* windowsOf(start: number, end: number): Generator<[number, number]> {
  for (let at = start; at < end; at += WINDOW) yield [at, Math.min(WINDOW, end - at)];
}
