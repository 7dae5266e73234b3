import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { CODE_PAGES } from '../../codecs/text';
import { baseName, foldPath } from '../../model/paths';

export const isDataIni = (path: string): boolean => /^data\.ini$/i.test(baseName(path));

export const isPatchList = (path: string): boolean => /^(?:patch(?:_?list)?|plist)\d*\.txt$/i.test(baseName(path));

/** A line of either file. */
export interface Numbered {
  number: number;
  name: string;
}

/** The form in which a listed name is compared with a file's. macOS hands Korean names over decomposed. */
export const nameOf = (path: string): string => baseName(foldPath(path.normalize('NFC')));

/** These files are in the code page of whoever saved them, so the reading counts that names the most files that are there. */
function bestReading(bytes: Uint8Array, paths: readonly string[], read: (lines: string[]) => Numbered[]): Numbered[] {
  const present = new Set(paths.map(nameOf));
  // A byte-order mark overrules the code page.
  const readings = Object.keys(CODE_PAGES).map((codePage) => read(linesOf(legacyHookDecode(bytes, codePage))));
  const hits = readings.map((listed) => listed.filter(({ name }) => present.has(nameOf(name))).length);
  return readings[hits.indexOf(Math.max(...hits))];
}

const linesOf = (text: string): string[] =>
  text
    .replaceAll('\u00a0', ' ')
    .split(/[\r\n]+/)
    .map((line) => line.replace(/(?:^|\s)(?:\/\/|#).*|;.*/, '').trim());

function parseLine(line: string, pattern: RegExp): Numbered[] {
  const [, number, name] = pattern.exec(line) ?? [];
  return name ? [{ number: Number(number), name: name.replace(/^(["'])(.*)\1$/, '$2').trim() }] : [];
}

/** The `0=server.grf` lines of the `[Data]` section, the one that wins first. `paths` are the archives at hand. */
export const readDataIni = (bytes: Uint8Array, paths: readonly string[]): Numbered[] =>
  bestReading(bytes, paths, dataSection);

function dataSection(lines: readonly string[]): Numbered[] {
  const listed: Numbered[] = [];
  // People leave the heading out when they pass the lines on.
  let section = 'data';
  for (const line of lines) {
    section = /^\[(.*)\]/.exec(line)?.[1].trim().toLowerCase() ?? section;
    if (section === 'data') listed.push(...parseLine(line, /^(\d+)\s*=\s*(.*)$/));
  }
  return listed.filter(({ name }) => name !== '').sort((a, b) => a.number - b.number);
}

/** The `12 name.thor` lines of a patcher's list. */
export const readPatchList = (bytes: Uint8Array, paths: readonly string[]): Numbered[] =>
  bestReading(bytes, paths, (lines) => lines.flatMap((line) => parseLine(line, /^(\d+)\s+(.*)$/)));
