import { expect, it } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { packByteStrings } from '../../bytes/byte-strings';
import { AsciiIndex } from './ascii-index';

it('finds the first of equal strings, and leaves those with other bytes to the caller', () => {
  const texts = ['', 'a', 'é', 'a', ...Array.from({ length: 5000 }, (_, index) => `key${index}`)];
  const index = new AsciiIndex(packByteStrings(texts.length, (id) => utf8(texts[id])));
  expect(texts.map((text) => index.idOf(text))).toEqual(
    texts.map((text) => (text === 'é' ? undefined : texts.indexOf(text))),
  );
  expect([index.others, index.idOf('A'), index.idOf('key5000')]).toEqual([[2], undefined, undefined]);
});
