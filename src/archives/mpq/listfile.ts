import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { type Bytes, utf8 } from '../../bytes/arrays';
import { decodeText } from '../../codecs/text';
import type { NameTable } from './names';

const [LINE_FEED, CARRIAGE_RETURN, SPACE, SEMICOLON] = utf8('\n\r ;');

/** Names the entries that an archive's own `(listfile)` mentions. */
export function applyListfile(names: NameTable, content: Bytes): void {
  const encoding = getBOMEncoding(content);
  const list = encoding ? utf8(decodeText(content, encoding)) : content;
  // A native search for line ends is several times faster than a look at each byte.
  const lineEnd = list.includes(LINE_FEED) ? LINE_FEED : CARRIAGE_RETURN;
  for (let start = 0; start < list.length && names.namelessCount > 0; ) {
    const found = list.indexOf(lineEnd, start);
    const next = found < 0 ? list.length : found;
    const end = next > start && list[next - 1] === CARRIAGE_RETURN ? next - 1 : next;
    if (!names.tryName(list, start, end)) tryPieces(names, list, start, end);
    start = next + 1;
  }
}

/** Blanks and semicolons can be part of a name, so they separate only in a line that names nothing. */
function tryPieces(names: NameTable, list: Bytes, lineStart: number, lineEnd: number): void {
  for (let at = lineStart, start = lineStart; at <= lineEnd; at++) {
    if (at < lineEnd && list[at] !== SEMICOLON && list[at] >= SPACE) continue;
    names.tryName(list, start, at);
    let end = at;
    while (start < end && list[start] === SPACE) start++;
    while (end > start && list[end - 1] === SPACE) end--;
    names.tryName(list, start, end);
    start = at + 1;
  }
}
