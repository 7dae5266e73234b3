import { splitLines } from '../common/probing';

/** `key,value,` where the value may hold commas and the last comma may be missing. */
const LINE = /^([^,;\t]+),(.*)$/;
/** The editors' own note, which the games' compiler drops, as it drops empty values. */
const HISTORY_KEY = 'fileNameHistoryEntry';

export interface DbrLines {
  /** Each key's value as written. Of a repeated key, the last counts. */
  texts: Map<string, string>;
  /** The numbers of the lines that have another form. */
  skipped: number[];
}

export function readDbrLines(source: string): DbrLines {
  const lines: DbrLines = { texts: new Map(), skipped: [] };
  for (const [index, line] of splitLines(source).entries()) {
    const match = LINE.exec(line);
    if (!match) {
      if (/[^\s,]/.test(line)) lines.skipped.push(index + 1);
      continue;
    }
    const [key, text] = [match[1].trim(), withoutLastCommas(match[2])];
    if (text === '' || key === HISTORY_KEY) lines.texts.delete(key);
    else lines.texts.set(key, text);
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
