import { type Bytes, hasSignature, utf8 } from '../../../bytes/arrays';
import type { NameClues } from '../../../model/archive';
import { BACKSLASH, SLASH } from '../common/cipher';
import { HashIndex, type NameHashes, NO_ENTRY } from '../tables/hash-index';
import { tryAnimationNames, tryTableNames, weaponClassesOf } from './diablo-2-clues';

const MIN_NAME_LENGTH = 3;
const MAX_NAME_LENGTH = 260;
const MAX_EXTENSION_LENGTH = 4;
const [SPACE, DOT, DELETE] = utf8(' .\x7f');

/** Scripts and tables often name a model by another extension, or by none. */
const ENDINGS = ['.mdx', '_portrait.mdx', '.blp', '.tga', '.dds', '.mp3', '.wav', '.m2'].map(utf8);
/** StarCraft's table of images names them from this folder. */
const UNIT_FOLDER = utf8('unit\\');
/** A doodad or a destructible with several looks has a numbered model for each. */
const VARIATIONS = Array.from({ length: 10 }, (_, number) => utf8(`${number}.mdx`));
const IMPORTED = utf8('war3mapImported\\');
/** Warcraft III derives the name of a button's greyed-out icon, so nothing mentions it. */
const DISABLED_ICON = ['ReplaceableTextures\\CommandButtonsDisabled\\DIS', '.blp'].map(utf8);

/** What a byte says about the run of text that it is in. */
const Kind = { separator: 0, plain: 1, letter: 2, odd: 4, foreign: 8 } as const;
const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte);
  if (byte > DELETE) return Kind.foreign;
  if (byte < SPACE || '",=<>|*?\x7f'.includes(character)) return Kind.separator;
  if (/[a-z]/i.test(character)) return Kind.letter;
  return /[\w .\\/-]/.test(character) ? Kind.plain : Kind.odd;
});

const EXTENSIONS_BY_START = Object.entries({
  blp: ['BLP1', 'BLP2'],
  dbc: ['WDBC'],
  slk: ['ID;P'],
  pcx: ['\x0a\x05\x01\x08'],
  wav: ['RIFF'],
  mp3: ['ID3', '\xff\xfb', '\xff\xf3', '\xff\xf2'],
  flac: ['fLaC'],
  ogg: ['OggS'],
  dds: ['DDS '],
  jpg: ['\xff\xd8\xff'],
  png: ['\x89PNG'],
  gif: ['GIF8'],
  smk: ['SMK2'],
  bik: ['BIKi'],
  mdx: ['MDLX'],
  m2: ['MD20'],
  mpq: ['MPQ\x1a'],
  w3x: ['HM3W'],
  w3e: ['W3E!'],
  doo: ['W3do'],
  wpm: ['MP3W'],
  wtg: ['WTG!'],
  dc6: ['\x06\0\0\0\x01\0\0\0'],
  dcc: ['t\x06'],
  dt1: ['\x07\0\0\0\x06\0\0\0'],
  tbl: ['Woo!'],
  exe: ['MZ'],
  lua: ['\x1bLua'],
  xml: ['<?xml'],
});
/** Sound, video and pictures mention no other files. */
const MEDIA = new Set(
  'wav mp3 ogg flac smk bik avi ogv blp dds tga pcx jpg png gif bmp dc6 dcc dt1 cel cl2 grp ttf'.split(' '),
);

export const mayHoldNames = (extension = ''): boolean => !MEDIA.has(extension);

function guessExtension(content: Bytes): string | undefined {
  if (hasSignature(content, 'RIFF') && hasSignature(content, 'AVI ', 8)) return 'avi';
  if (weaponClassesOf(content).length > 0) return 'cof';
  const known = EXTENSIONS_BY_START.find(([, starts]) => starts.some((start) => hasSignature(content, start)));
  if (known || content.length === 0) return known?.[0];
  const isText = content.subarray(0, 512).every((byte) => byte >= SPACE || WHITE_SPACE.includes(byte));
  return isText ? 'txt' : undefined;
}

const WHITE_SPACE = utf8('\t\r\n');

/** A batch of entries is searched for the same hashes. */
const indexes = new WeakMap<NameHashes, HashIndex>();
/** The weapon classes whose COF names have been tried, since each class has tens of thousands. */
const triedWeapons = new WeakMap<NameHashes, Set<string>>();

/** Tries each run of text in `content` as a name, along with the names that the games derive from it. */
export function findNameClues(content: Bytes, wanted: NameHashes): NameClues {
  const extension = guessExtension(content);
  if (!mayHoldNames(extension)) return { names: [], extension };
  const index = indexes.get(wanted) ?? new HashIndex(wanted);
  indexes.set(wanted, index);

  const guesser = new Guesser(index);
  if (extension === 'txt') tryTableNames(content, guesser.tryName);
  const tried = triedWeapons.get(wanted) ?? new Set();
  triedWeapons.set(wanted, tried);
  for (const weapon of weaponClassesOf(content)) {
    if (!tried.has(weapon)) tryAnimationNames(weapon, guesser.tryName);
    tried.add(weapon);
  }
  let start = 0;
  let asciiStart = 0;
  for (let at = 0; at <= content.length; at++) {
    const kind = at < content.length ? KINDS[content[at]] : Kind.separator;
    if (kind !== Kind.separator && kind !== Kind.foreign) continue;
    // A byte outside ASCII may be part of a name, or binary data next to one.
    if (at - asciiStart >= MIN_NAME_LENGTH) guesser.tryRun(content, asciiStart, at);
    if (kind === Kind.separator) {
      if (start < asciiStart && at - asciiStart >= MIN_NAME_LENGTH) guesser.tryRun(content, start, at);
      start = at + 1;
    }
    asciiStart = at + 1;
  }
  return { names: [...guesser.found.values()], extension };
}

/** Room in front of a name for the longest prefix. */
const NAME_START = 64;
const SEEN_SIZE = 4096;
const guess = new Uint8Array(NAME_START * 2 + MAX_NAME_LENGTH);

class Guesser {
  readonly found = new Map<number, Bytes>();
  /** The hashes of recent runs, since tables and scripts repeat themselves. */
  private readonly seen = new Int32Array(SEEN_SIZE);

  constructor(private readonly index: HashIndex) {}

  /** Tries a name in ASCII. */
  readonly tryName = (name: string): boolean => {
    if (name.length > MAX_NAME_LENGTH) return false;
    for (let at = 0; at < name.length; at++) guess[at] = name[at] === '/' ? BACKSLASH : name.charCodeAt(at);
    return this.check(0, name.length);
  };

  tryRun(content: Bytes, start: number, runEnd: number): void {
    if (runEnd - start > MAX_NAME_LENGTH) return;
    let end = NAME_START;
    let lastPart = NAME_START;
    let dot = 0;
    let kinds = 0;
    for (let at = start; at < runEnd; at++) {
      const byte = content[at] === SLASH ? BACKSLASH : content[at];
      // Leading blanks go, and so does the second of the two backslashes that scripts write.
      if (end === NAME_START ? byte === SPACE : byte === BACKSLASH && guess[end - 1] === BACKSLASH) continue;
      if (byte === DOT) dot = end;
      else if (byte === BACKSLASH) lastPart = end + 1;
      kinds |= KINDS[byte];
      guess[end++] = byte;
    }
    while (end > NAME_START && guess[end - 1] === SPACE) end--;
    const hasExtension = dot > lastPart && end - dot <= MAX_EXTENSION_LENGTH + 1;
    // Binary data is full of short runs, so one with unusual characters has to look like a path.
    const isUnusual = (kinds & (Kind.odd | Kind.foreign)) !== 0;
    const hasFolder = lastPart > NAME_START + MIN_NAME_LENGTH;
    if (!(kinds & Kind.letter) || (isUnusual && !hasExtension && !hasFolder)) return;

    this.check(NAME_START, end);
    const hash = this.index.sought[1];
    if (this.seen[hash & (SEEN_SIZE - 1)] === hash) return;
    this.seen[hash & (SEEN_SIZE - 1)] = hash;
    if (hasExtension) for (const folder of [IMPORTED, UNIT_FOLDER]) this.check(this.prepend(folder, NAME_START), end);
    const stemEnd = hasExtension ? dot : end;
    for (const ending of ENDINGS) this.check(NAME_START, this.append(ending, stemEnd));
    if (hasFolder) {
      for (const ending of VARIATIONS) if (!this.check(NAME_START, this.append(ending, stemEnd))) break;
    }
    this.check(this.prepend(DISABLED_ICON[0], lastPart), this.append(DISABLED_ICON[1], stemEnd));
  }

  private prepend(prefix: Bytes, start: number): number {
    guess.set(prefix, start - prefix.length);
    return start - prefix.length;
  }

  private append(ending: Bytes, end: number): number {
    for (let at = 0; at < ending.length; at++) guess[end + at] = ending[at];
    return end + ending.length;
  }

  private check(start: number, end: number): boolean {
    const entry = this.index.find(guess, start, end);
    if (entry !== NO_ENTRY && !this.found.has(entry)) this.found.set(entry, guess.slice(start, end));
    return entry !== NO_ENTRY;
  }
}
