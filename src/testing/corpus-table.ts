import { readFileSync } from 'node:fs';
import { CORPUS, corpusPath } from './corpus';

/** The rows of a table of expected values, each by the headings in its first line. There are none without the corpus. */
export function corpusTable(path: string): Record<string, string>[] {
  if (!CORPUS) return [];
  const [headings, ...rows] = readFileSync(corpusPath(path), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(headings.map((heading, at) => [heading, cells[at]])));
}
