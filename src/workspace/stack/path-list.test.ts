import { expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { packByteStrings } from '../../bytes/byte-strings';
import { CODE_PAGES } from '../../codecs/text';
import { seededRandom } from '../../testing/random';
import { Found, PathList } from './path-list';

const CHARACTERS = [...'aZzb`{/1모'];

test.each(['a', 'z', 'q', '`', '{', '1', '모', 'az', '/b'])(
  '"%s" is found alike before and after preparing',
  (needle) => {
    const random = seededRandom(1);
    // More than one chunk.
    const paths = Array.from({ length: 10_000 }, () =>
      Array.from({ length: random(5) }, () => CHARACTERS[random(CHARACTERS.length)]).join(''),
    );
    const list = new PathList(
      packByteStrings(paths.length, (entry) => utf8(paths[entry])),
      'utf-8',
    );
    const expected = Uint8Array.from(paths, (path) => {
      if (path.toLowerCase() === needle) return Found.whole;
      return path.toLowerCase().includes(needle) ? Found.part : 0;
    });
    const marks = () => {
      const found = new Uint8Array(paths.length);
      list.markContaining(needle, found);
      return found;
    };
    expect(marks()).toEqual(expected);
    while (list.prepareSome());
    expect(marks()).toEqual(expected);
  },
);

test.each(Object.keys(CODE_PAGES))('in %s, names read the same together as alone, valid or not', (codePage) => {
  const random = seededRandom(2);
  const pieces = [[0], [0x30], [0x5c], [0x61], [0x81], [0x81, 0x30], [0x81, 0x30, 0x81], [0xef, 0xbb, 0xbf], [0xff]];
  const piece = () => (random(3) === 0 ? [random(256)] : pieces[random(pieces.length)]);
  const names = Array.from({ length: 3000 }, () => Uint8Array.from(Array.from({ length: random(5) }, piece).flat()));
  const list = new PathList(
    packByteStrings(names.length, (entry) => names[entry]),
    codePage,
    'mounted/',
  );
  const entries = Uint32Array.from(names, () => random(names.length));
  expect(list.atEach(entries)).toEqual(Array.from(entries, (entry) => list.at(entry)));
});
