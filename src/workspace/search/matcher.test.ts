import { describe, expect, test } from 'vitest';
import { concat, utf8 } from '../../bytes/arrays';
import { decodeText, loadEncoder } from '../../codecs/text';
import { seededRandom } from '../../testing/random';
import { compileMatcher } from './matcher';
import { checkPattern, type Pattern } from './pattern';
import { requiredTexts } from './required-text';

const ENCODERS = {
  'utf-8': utf8,
  'utf-16le': (text) => Buffer.from(text, 'utf16le'),
  'euc-kr': await loadEncoder('euc-kr'),
  'windows-1252': await loadEncoder('windows-1252'),
};
const { 'utf-16le': wide, 'euc-kr': korean, 'windows-1252': western } = ENCODERS;

async function rangesOf(pattern: Pattern, bytes: Uint8Array, codePage = 'utf-8') {
  const next = (await compileMatcher(pattern, codePage))(bytes, bytes);
  const ranges = [];
  for (let match = next(0); match; match = next(match.end)) ranges.push([match.start, match.end]);
  return ranges;
}

/** Tries every offset. `lengthAt` gives 0 where nothing matches. */
function naiveRanges(bytes: Uint8Array, lengthAt: (at: number) => number) {
  const ranges = [];
  for (let at = 0; at < bytes.length;) {
    const length = lengthAt(at);
    if (length > 0) ranges.push([at, at + length]);
    at += length || 1;
  }
  return ranges;
}

describe('seeded searches agree with a naive scan', () => {
  test('of text', async () => {
    let total = 0;
    for (let seed = 0; seed < 200; seed++) {
      const random = seededRandom(seed);
      const letters = [...['abAB', 'aéÉ', 'a포션똠', 'рРѐЀ'][seed % 4]];
      const word = (length) => Array.from({ length }, () => letters[random(letters.length)]).join('');
      const text = word(1 + random(seed % 3 ? 4 : 14));
      const matchCase = random(3) === 0;
      const encoders = Object.values(ENCODERS);
      const pieces = Array.from({ length: 30 }, () => {
        const piece = [text, text.toUpperCase(), text.slice(1), word(3), '\0'][random(5)];
        return encoders[random(4)](piece) ?? utf8(piece);
      });
      const bytes = concat(pieces);
      const fold = (it) => (matchCase ? it : it.toLowerCase());
      const expected = naiveRanges(bytes, (at) =>
        Math.max(
          ...Object.entries(ENCODERS).map(([encoding, encode]) => {
            const length = (encode(text) ?? encode(fold(text)))?.length ?? 0;
            return fold(decodeText(bytes.subarray(at, at + length), encoding)) === fold(text) ? length : 0;
          }),
        ),
      );
      total += expected.length;
      expect(await rangesOf({ kind: 'text', text, matchCase }, bytes), `seed ${seed}`).toEqual(expected);
    }
    expect(total).toBeGreaterThan(2000);
  });

  test('of hex', async () => {
    let total = 0;
    for (let seed = 0; seed < 200; seed++) {
      const random = seededRandom(seed);
      const bytes = Uint8Array.from({ length: 20 + random(200) }, () => [0x00, 0x0f, 0xf0][random(3)]);
      const length = 1 + random(12);
      const start = [0, bytes.length - length][random(2)];
      const digits = Buffer.from(bytes).toString('hex');
      const kept = random(length * 2);
      const text = digits
        .substr(start * 2, length * 2)
        .replace(/./g, (it, at) => (at === kept || random(2) ? it : '?'));
      const naive = new RegExp(`^${text.replaceAll('?', '.')}`);
      const expected = naiveRanges(bytes, (at) => (naive.test(digits.slice(at * 2)) ? length : 0));
      total += expected.length;
      expect(await rangesOf({ kind: 'hex', text }, bytes), `seed ${seed}`).toEqual(expected);
    }
    expect(total).toBeGreaterThan(1000);
  });

  test('of expressions, whose offsets count bytes', async () => {
    const atoms = ['a', 'B', '포', '션', '\\d', '[a포]', '(a|션)', '\\.', ' ', '^', '$', '\\x61', '|'];
    let total = 0;
    for (let seed = 0; seed < 400; seed++) {
      const random = seededRandom(seed);
      const text = Array.from({ length: 1 + random(3) }, () => atoms[random(atoms.length)])
        .map((atom) => ('^$|'.includes(atom) ? atom : atom + ['', '', '?', '+', '*', '{0,2}'][random(6)]))
        .join('');
      const content = Array.from({ length: 200 }, () => 'aAb포션1. \n'[random(9)]).join('');
      const [encode, mark] = [
        [utf8, ''],
        [utf8, '\ufeff'],
        [wide, '\ufeff'],
        [korean, ''],
      ][seed % 4] as [typeof utf8, string];
      const offsetOf = (index) => encode(mark + content.slice(0, index)).length;
      const expected = [...content.matchAll(new RegExp(text, 'gim'))]
        .filter(([found]) => found)
        .map(({ index, 0: found }) => [offsetOf(index), offsetOf(index + found.length)]);
      total += expected.length;
      expect(await rangesOf({ kind: 'regex', text }, encode(mark + content)), `seed ${seed}`).toEqual(expected);
    }
    expect(total).toBeGreaterThan(5000);
  });
});

test('an expression finds strings of each encoding among binary data', async () => {
  const junk = Uint8Array.of(0xf0, 0x9f, 0xff, 0x81, 0);
  const strings = [korean('포션 12'), wide('포션 3'), utf8('포션 456'), western('café 7'), wide('CAFÉ 8')];
  const bytes = concat(strings.flatMap((string) => [junk, string]));
  const found = await rangesOf({ kind: 'regex', text: '(포션|café) \\d+' }, bytes);
  expect(found.map(([start, end]) => bytes.slice(start, end))).toEqual(strings.map((it) => Uint8Array.from(it)));
});

test('text is also found in the code page that the archive is set to, and when typed decomposed', async () => {
  const sword = Uint8Array.of(0xcc, 0xe5, 0xf7);
  expect(await rangesOf({ kind: 'text', text: 'меч' }, sword, 'windows-1251')).toEqual([[0, 3]]);
  expect(await rangesOf({ kind: 'text', text: 'меч' }, sword)).toEqual([]);
  expect(await rangesOf({ kind: 'text', text: '포션'.normalize('NFD') }, korean('포션'))).toEqual([[0, 4]]);
});

test.each([
  ['level\\s*=', ['level']],
  ['colou?r', ['colo']],
  ['a\\.dbr$', ['a.dbr']],
  ['sword|axe', ['sword', 'axe']],
  ['sword|\\d', []],
  ['a(?<kind>sword|(?:axe|bow)s?)', ['sword', 'axe', 'bow']],
  ['(?<!long)(?!words)(maybe)?ab[cdefg)]+', ['ab']],
  ['\\x41\\u0042c{0,3}', []],
])('every match of %s contains one of %j', (expression, texts) => {
  expect(requiredTexts(expression)).toEqual(texts);
});

describe('a mention', () => {
  const path = 'data/texture/아이템/Apple.bmp';
  const garbled = (text) => decodeText(korean(text), 'windows-1252');
  const mentionsIn = async (bytes, text = path) =>
    (await rangesOf({ kind: 'mention', text }, bytes)).map(([start, end]) => Buffer.from(bytes.subarray(start, end)));

  test.each([
    ['"', 'DATA\\texture\\아이템\\apple.BMP', '"'],
    ['\0', '아이템/apple.bmp', '\0'],
    ['icon=', '아이템\\\\apple.bmp', ''],
    ['../', 'apple.bmp', ','],
    ['', 'apple.bmp', ''],
  ])('is the name with the folders in front: %s%s%s', async (before, mention, after) => {
    for (const encode of [korean, utf8, wide, (text) => utf8(garbled(text))]) {
      for (const typed of [path, garbled(path).replaceAll('/', '\\')]) {
        expect(await mentionsIn(encode(before + mention + after), typed)).toEqual([Buffer.from(encode(mention))]);
      }
    }
  });

  test.each(['pineapple.bmp', 'trees/apple.bmp', '나무\\apple.bmp', 'apple.bmp2', 'model/아이템/apple.bmp'])(
    'is not %s',
    async (text) => {
      for (const encode of [korean, utf8, wide]) expect(await mentionsIn(encode(text))).toEqual([]);
    },
  );

  test('may follow a byte-order mark, or lack the extension when asked so', async () => {
    expect(await mentionsIn(utf8('\ufeffapple.bmp'))).toHaveLength(1);
    expect(await mentionsIn(korean('512#사과#\n513#큰사과#'), 'data/sprite/사과')).toHaveLength(1);
  });
});

test.each(['4d5a', '4D 5A', '0x4D, 0x5a', '\\x4d\\x5A', '4D-5A', '4d ?'])('hex may be typed as %s', async (text) => {
  expect(await rangesOf({ kind: 'hex', text }, utf8('.MZ.'))).toEqual([[1, 3]]);
});

test.each([
  ['text', '', 'nothing to search for'],
  ['text', 'x'.repeat(5000), 'above the limit'],
  ['hex', '4D 5', 'found "5"'],
  ['hex', '?? ??', 'no wildcard'],
  ['regex', 'a(', 'unterminated group'],
  ['mention', 'data/', 'path of a file'],
] as const)('a bad %s pattern is refused (%#)', (kind, text, message) => {
  expect(() => checkPattern({ kind, text })).toThrow(message);
});
