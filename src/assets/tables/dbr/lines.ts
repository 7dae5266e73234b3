import type { RecordLines } from '../../../model/record-files';
import { splitLines } from '../../common/probing';

/** `key,value,` where the value may hold commas and the last comma may be missing. */
const LINE = /^([^,;\t]+),(.*)$/;
/** The editors' own note, which the games' compiler drops, as it drops empty values. */
const HISTORY_KEY = 'fileNameHistoryEntry';

/** An empty `text` is no field. A blank line has an empty key, and a line of another form gives nothing. */
export function readDbrLine(line: string): { key: string; text: string } | undefined {
  const match = LINE.exec(line);
  if (!match) return /[^\s,]/.test(line) ? undefined : { key: '', text: '' };
  const key = match[1].trim();
  return { key, text: key === HISTORY_KEY ? '' : withoutLastCommas(match[2]) };
}

export function readDbrLines(source: string): RecordLines {
  const lines: RecordLines = { texts: new Map(), skipped: [] };
  for (const [index, line] of splitLines(source).entries()) {
    const read = readDbrLine(line);
    if (!read) lines.skipped.push(index + 1);
    else if (read.text === '') lines.texts.delete(read.key);
    else lines.texts.set(read.key, read.text);
  }
  return lines;
}

/** A spreadsheet pads every line to the longest. */
function withoutLastCommas(text: string): string {
  let end = text.length;
  while (end > 0 && /[\s,]/.test(text[end - 1])) end--;
  return text.slice(0, end).trimStart();
}

/** The items of a list of numbers. An empty one keeps its place as 0, but separators at the end add none. */
export function numberItems(text: string): string[] {
  const items = text.split(';').map((item) => item.trim());
  return items.slice(0, items.findLastIndex(Boolean) + 1).map((item) => item || '0');
}
