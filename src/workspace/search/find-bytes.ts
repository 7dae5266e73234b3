import { invalid } from '../../bytes/errors';
import { MiB } from '../../bytes/limits';
import type { ByteSource } from '../../bytes/source';
import type { Job } from '../../model/job';
import { inAnyCase, needleFor } from './encodings';
import { hexNeedle, type Needle } from './needles';
import { checkPattern } from './pattern';

const WINDOW = 2 * MiB;

export interface ByteSearch {
  text: string;
  /** Without an encoding, `text` is a hex pattern. */
  encoding?: string;
  /** The first offset tried. */
  from: number;
  backwards: boolean;
}

async function needleOf({ text, encoding }: ByteSearch): Promise<Needle> {
  checkPattern({ kind: encoding ? 'text' : 'hex', text });
  const needle = encoding ? await needleFor(text, encoding, inAnyCase) : hexNeedle(text);
  if (!needle) throw invalid('this text cannot be written in the chosen encoding');
  return needle;
}

/** The nearest match in one direction, going round at the end. */
export async function findBytes(
  source: ByteSource,
  search: ByteSearch,
  job: Job,
): Promise<{ offset: number; length: number } | undefined> {
  const { backwards } = search;
  const needle = await needleOf(search);
  const split = Math.max(0, Math.min(source.size, backwards ? search.from + 1 : search.from));
  const windows = [...windowsOf(split, source.size), ...windowsOf(0, split)];
  let done = 0;
  for (const [start, length] of backwards ? windows.reverse() : windows) {
    // The extra bytes complete a match that starts in this window.
    const bytes = await source.read(start, length + needle.length - 1);
    job.signal.throwIfAborted();
    const last = bytes.length - needle.length;
    for (let at = backwards ? last : 0; at >= 0 && at <= last; at += backwards ? -1 : 1) {
      if (needle.isAt(bytes, at)) return { offset: start + at, length: needle.length };
    }
    done += length;
    job.progress(done, source.size);
  }
  return undefined;
}

function* windowsOf(start: number, end: number): Generator<[number, number]> {
  for (let at = start; at < end; at += WINDOW) yield [at, Math.min(WINDOW, end - at)];
}
