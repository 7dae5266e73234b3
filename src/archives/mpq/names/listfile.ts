import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { type Bytes, utf8 } from '../../../bytes/arrays';
import { decodeText } from '../../../codecs/text';
import type { NameTable } from './name-table';

const [LINE_FEED, CARRIAGE_RETURN, SPACE, SEMICOLON] = utf8('\n\r ;');

/** Names the entries that an archive's own `(listfile)` mentions. */
export function tryListfile(names: NameTable, content: Bytes): void {
  const encoding = getBOMEncoding(content);
  const list = encoding ? utf8(decodeText(content, encoding)) : content;
  // A native search for line ends is several times faster than a look at each byte.
  const next = (byte: number, from: number): number => {
    const found = list.indexOf(byte, from);
    return found < 0 ? list.length : found;
  };
  for (let start = 0, feed = -1, carriage = -1; start < list.length && names.namelessCount > 0;) {
    if (feed < start) feed = next(LINE_FEED, start);
    if (carriage < start) carriage = next(CARRIAGE_RETURN, start);
    const end = Math.min(feed, carriage);
    if (end > start && !names.tryName(list, start, end)) tryPieces(names, list, start, end);
    start = end + 1;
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
