// Diablo II's tables name files without their folder or extension, and its animations are named by a pattern.

import type { Bytes } from '../../../bytes/arrays';
import { decodeText } from '../../../codecs/text';

const LINE_FEED = 0x0a;

export const words = (text: string): string[] => text.trim().split(/\s+/);

export const DIABLO_2_LANGUAGES = words('ENG DEU FRA ESP ITA POL POR RUS JPN KOR CHI SIN');

/** The paths that a cell can stand for, by the name of its column. A star is the cell. */
const PATTERNS: [column: RegExp, patterns: string[]][] = [
  [/^((unique|set)?invfile|flippyfile)$/, ['data/global/items/*.dc6']],
  [/^file ?\d+$|^file$/, ['data/global/tiles/*']],
  [/^celfile$/, ['data/global/missiles/*.dcc']],
  [/^filename$/, ['data/global/overlays/*.dcc', 'data/global/sfx/*', 'data/local/sfx/*', 'data/global/music/*']],
  [
    /^entryfile$/,
    DIABLO_2_LANGUAGES.flatMap((language) =>
      words('act1 act2 act3 act4 expansion').map((act) => `data/local/ui/${language}/${act}/*.dc6`),
    ),
  ],
];

const MODES = words('dt nu wl gh a1 a2 bl sc s1 s2 s3 s4 dd kb sq rn tn tw th kk op on');
const WEAPON_CLASSES = words('hth bow 1hs 1ht stf 2hs 2ht xbw 1js 1jt 1ss 1st ht1 ht2');
const PARTS = words('hd tr lg ra la rh lh sh s1 s2 s3 s4 s5 s6 s7 s8');
const OUTFITS = words('lit med hvy');
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz0123456789'];

/** Tells whether a nameless entry has this name, and notes it if so. */
type TryName = (name: string) => boolean;

/** Tries the names that the cells of a tab-separated table can stand for. */
export function tryTableNames(content: Bytes, tryName: TryName): void {
  const titles = decodeText(content.subarray(0, Math.max(0, content.indexOf(LINE_FEED))), 'utf-8')
    .toLowerCase()
    .trimEnd()
    .split('\t');
  const columns = titles.flatMap((title, index) =>
    PATTERNS.flatMap(([name, patterns]) => (name.test(title) ? { index, patterns } : [])),
  );
  if (columns.length === 0) return;
  const rows = decodeText(content, 'utf-8')
    .split('\n')
    .map((line) => line.split('\t'));
  for (const { index, patterns } of columns) {
    for (const cell of new Set(rows.flatMap((cells) => cells[index]?.trim() || []))) {
      for (const pattern of patterns) tryName(pattern.replace('*', () => cell));
    }
  }
}

/** The weapon classes of a COF's layers, one of which ends its name. Any other file has none. */
export function weaponClassesOf(content: Bytes): string[] {
  const [layers, frames, directions, version] = content;
  if (version !== 20 || content.length !== 28 + 9 * layers + frames + directions * frames * layers) return [];
  const named = Array.from({ length: layers }, (_, layer) =>
    String.fromCharCode(...content.subarray(33 + 9 * layer, 36 + 9 * layer)),
  );
  return WEAPON_CLASSES.filter((weapon) => named.some((name) => name.toLowerCase() === weapon));
}

/** Tries every name that a COF of this weapon class can have, and for each one found, the names of its layers. */
export function tryAnimationNames(weapon: string, tryName: TryName): void {
  for (const token of LETTERS.flatMap((first) => LETTERS.map((second) => first + second))) {
    for (const folder of ['monsters', 'objects', 'chars'].map((kind) => `data/global/${kind}/${token}`)) {
      for (const mode of MODES) {
        if (!tryName(`${folder}/cof/${token}${mode}${weapon}.cof`)) continue;
        const endings = ['hth', weapon].flatMap((own) => OUTFITS.map((outfit) => outfit + mode + own));
        for (const stem of PARTS.flatMap((part) =>
          endings.map((ending) => `${folder}/${part}/${token}${part}${ending}`),
        )) {
          if (!tryName(`${stem}.dcc`)) tryName(`${stem}.dc6`);
        }
      }
    }
  }
}
