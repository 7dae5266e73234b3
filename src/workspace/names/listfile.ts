import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { type Bytes, concat, NO_BYTES, utf8 } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { type ByteStrings, byteStringAt } from '../../bytes/byte-strings';
import { KiB, MiB } from '../../bytes/limits';
import { type ByteSource, chunksOf } from '../../bytes/source';
import { Mark } from '../../model/entries';
import type { Job } from '../../model/job';
import type { Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';

/** Small enough that the worker answers the page between two of them. */
const CHUNK_SIZE = MiB;
/** No name is longer, so a file without line ends is not gathered up in memory. */
const MAX_NAME_BYTES = 4 * KiB;

const charset = (characters: string): Uint8Array => {
  const members = new Uint8Array(256);
  for (const byte of utf8(characters)) members[byte] = 1;
  return members;
};
const LINE_ENDS = charset('\r\n');
/** Lists with ids or notes, and lists saved by a spreadsheet, hold the name in one of their columns. */
const FIELD_ENDS = charset(';,\t"');
const BLANKS = charset(' \t');

export const wantsNames = ({ archive }: Layer): boolean => (archive.names?.recovery.namelessCount ?? 0) > 0;

/** Tries every name of a list, of any size, on every open archive that lacks names. */
export async function applyListfile(
  workspace: Workspace,
  list: ByteSource,
  job: Job,
): Promise<{ named: number; stacks: Stack[] }> {
  const changed = new Set<Stack>();
  let named = 0;
  try {
    for await (const candidates of readNames(list, job)) {
      for (const stack of workspace.stacks) {
        for (const { archive } of stack.layers.filter(wantsNames)) {
          const found = archive.names?.recovery.offer(candidates) ?? 0;
          named += found;
          if (found > 0) changed.add(stack);
        }
      }
      if (!workspace.layers.some(wantsNames)) break;
    }
  } finally {
    for (const stack of changed) stack.changed();
  }
  return { named, stacks: [...changed] };
}

/** Names are hashed as bytes, so the list stays bytes, unless a byte-order mark says that it is Unicode. */
async function* readNames(list: ByteSource, job: Job): AsyncGenerator<ByteStrings> {
  const encoding = getBOMEncoding(await list.read(0, 3));
  const decoder = encoding && new TextDecoder(encoding);
  let unfinished = NO_BYTES;
  let done = 0;
  for await (const chunk of chunksOf(list, CHUNK_SIZE)) {
    job.signal.throwIfAborted();
    const bytes = concat([unfinished, decoder ? utf8(decoder.decode(chunk, { stream: true })) : chunk]);
    const end = bytes.findLastIndex((byte) => LINE_ENDS[byte]) + 1;
    const isLineTooLong = bytes.length - end > MAX_NAME_BYTES;
    unfinished = bytes.subarray(isLineTooLong ? -MAX_NAME_BYTES : end);
    yield splitNames(isLineTooLong ? bytes : bytes.subarray(0, end));
    done += chunk.length;
    job.progress(done, list.size);
  }
  yield splitNames(unfinished);
}

/** Each line as it stands and, where that differs, each of its fields without blanks around. */
function splitNames(bytes: Bytes): ByteStrings {
  const starts: number[] = [];
  const lengths: number[] = [];
  const add = (start: number, end: number): void => {
    if (end <= start || end - start > MAX_NAME_BYTES) return;
    starts.push(start);
    lengths.push(end - start);
  };
  for (let at = 0, line = 0, field = 0; at <= bytes.length; at++) {
    const endsLine = at === bytes.length || LINE_ENDS[bytes[at]];
    if (!endsLine && !FIELD_ENDS[bytes[at]]) continue;
    let end = at;
    while (field < end && BLANKS[bytes[field]]) field++;
    while (end > field && BLANKS[bytes[end - 1]]) end--;
    add(field, end);
    if (endsLine && (field !== line || end !== at)) add(line, at);
    field = at + 1;
    if (endsLine) line = field;
  }
  return { bytes, starts: Uint32Array.from(starts), lengths: Uint32Array.from(lengths) };
}

/** The known names of an archive, as a list that other tools read too. */
export function writeListfile({ archive: { entries } }: Layer): Bytes {
  const list = new ByteBuilder();
  const lineEnd = utf8('\r\n');
  for (let entry = 0; entry < entries.count; entry++) {
    if (entries.marks[entry] & (Mark.nameless | Mark.decoy | Mark.removed)) continue;
    list.bytes(byteStringAt(entries.names, entry)).bytes(lineEnd);
  }
  return list.finish();
}
