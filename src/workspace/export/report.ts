import { type Bytes, utf8 } from '../../bytes/arrays';
import { type Finding, findingAsLine } from '../findings';

const HEADING = 'Rummage exported';
export const RENAMED_TO = 'renamed to';
export const PARTIAL_IN = 'what could be read is in';
export const NAMES_READ_AS = 'names outside ASCII were read in the code page';
export const TEXT_AS_STORED = 'some records have text that looks like UTF-8, and is written as it is stored';

export function writeReport(written: number, wanted: number, findings: readonly Finding[]): Bytes {
  return utf8([`${HEADING} ${written} of ${wanted} files.`, '', ...findings.map(findingAsLine), ''].join('\r\n'));
}

/** An exported path has no colon, so the last one on a line ends the stored path. */
const NOTE = new RegExp(`^note: .*?: (.*): (${RENAMED_TO}|${PARTIAL_IN}) ([^:\r\n]*)$`, 'gm');

const CODE_PAGE_NOTE = new RegExp(`^note: .*: ${NAMES_READ_AS} ([\\w-]+)$`, 'm');

/** A path has no backslash of its own, so each backslash is the escape of a control character. */
const unescape = (printed: string): string =>
  printed.replace(/\\x([\da-f]{2})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

/** What packing an exported folder has to undo. */
export function parseReport(text: string): {
  isReport: boolean;
  storedPaths: Map<string, string>;
  incomplete: Set<string>;
  /** The code page that the names were decoded in, so that packing can restore their bytes. */
  codePage?: string;
  hasTextAsStored: boolean;
} {
  const isReport = text.startsWith(HEADING);
  const storedPaths = new Map<string, string>();
  const incomplete = new Set<string>();
  for (const [, stored, what, exported] of isReport ? text.matchAll(NOTE) : []) {
    if (what === RENAMED_TO) storedPaths.set(unescape(exported), unescape(stored));
    else incomplete.add(unescape(exported));
  }
  const codePage = isReport ? CODE_PAGE_NOTE.exec(text)?.[1] : undefined;
  return { isReport, storedPaths, incomplete, codePage, hasTextAsStored: isReport && text.includes(TEXT_AS_STORED) };
}
