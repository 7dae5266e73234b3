import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { baseName } from '../../model/paths';

export const isDataIni = (path: string): boolean => /^data\.ini$/i.test(baseName(path));

export const isPatchList = (path: string): boolean => /^(?:patch(?:_?list)?|plist)\d*\.txt$/i.test(baseName(path));

/** A line of either file. */
export interface Numbered {
  number: number;
  name: string;
}

/** A byte-order mark decides the encoding, as Notepad may have saved UTF-16. */
const linesOf = (bytes: Uint8Array): string[] =>
  legacyHookDecode(bytes, 'utf-8')
    .replaceAll('\u00a0', ' ')
    .split(/[\r\n]+/)
    .map((line) => line.replace(/(?:^|\s)(?:\/\/|#).*|;.*/, '').trim());

function parseLine(line: string, pattern: RegExp): Numbered[] {
  const [, number, name] = pattern.exec(line) ?? [];
  return name ? [{ number: Number(number), name: name.replace(/^(["'])(.*)\1$/, '$2').trim() }] : [];
}

/** The `0=server.grf` lines of the `[Data]` section, the one that wins first. */
export function readDataIni(bytes: Uint8Array): Numbered[] {
  const listed: Numbered[] = [];
  // People leave the heading out when they pass the lines on.
  let section = 'data';
  for (const line of linesOf(bytes)) {
    section = /^\[(.*)\]/.exec(line)?.[1].trim().toLowerCase() ?? section;
    if (section === 'data') listed.push(...parseLine(line, /^(\d+)\s*=\s*(.*)$/));
  }
  return listed.filter(({ name }) => name !== '').sort((a, b) => a.number - b.number);
}

/** The `12 name.thor` lines of a patcher's list. */
export const readPatchList = (bytes: Uint8Array): Numbered[] =>
  linesOf(bytes).flatMap((line) => parseLine(line, /^(\d+)\s+(.*)$/));
