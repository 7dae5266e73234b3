import { expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { packByteStrings } from '../../bytes/byte-strings';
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
