import { describe, expect, test } from 'vitest';
import { utf8 } from '../bytes/arrays';
import { RummageError } from '../bytes/errors';
import { ASSET_SAMPLES, sprite } from '../testing/asset-samples';
import { contextOf, decodeAs, formatOf } from '../testing/assets';
import { spriteSurroundings } from '../testing/blizzard-sprites';
import { noise, seededRandom, withDamage } from '../testing/random';

describe.each(ASSET_SAMPLES)('%s', (id, bytes) => {
  test('is recognised without a name, and under a wrong one', () => {
    expect(formatOf(bytes)?.id).toBe(id);
    expect(formatOf(bytes, id === 'gif' ? 'a.png' : 'a.gif')?.id).toBe(id);
  });

  test('damaged or cut, gives a shape or a named error', async () => {
    const context = contextOf({ path: 'a.act', siblings: { 'a.spr': sprite }, ...spriteSurroundings(id) });
    for (const decode of Object.values(formatOf(bytes).decoders)) {
      await decode(bytes, context);
      for (let seed = 0; seed < 150; seed++) {
        const damaged = seed % 5 ? withDamage(bytes, seed) : bytes.slice(0, seededRandom(seed)(bytes.length));
        formatOf(damaged);
        await decode(damaged, context).catch((error) => expect(error, `seed ${seed}`).toBeInstanceOf(RummageError));
      }
    }
  });
});

test.each([
  ['wav', '16-bit PCM, 8,000 Hz, mono'],
  ['mp3', 'Layer III, 22,050 Hz, mono'],
  ['ogg', 'Vorbis, 22,050 Hz, stereo'],
])('a %s sound is described', async (wanted, storage) => {
  expect((await decodeAs('sound', ASSET_SAMPLES.find(([id]) => id === wanted)[1])).shape.storage).toBe(storage);
});

test('binary junk gets no bid, even as .txt', () => {
  for (let seed = 0; seed < 300; seed++) expect(formatOf(noise(1024, seed), 'a.txt')).toBeUndefined();
});

test("a file with a format's extension and other content says what it holds", async () => {
  await expect(decodeAs('picture', utf8('AST\x01\0\0\0\0'), { path: 'a.tex' })).rejects.toThrow(
    'starts with "TEX", but this file starts with "AST"',
  );
});

test.each([
  'Read me\n\nPress #1 to start.\nSet speed=3 for more.\n',
  'Steps:\n\topen the door\n\tgo in\n\tsit down\n\tget up\n\tleave\n',
  '# Title\n\n## Part\n\nText.\n',
  '[Misc]\nGold=1\nLumber=2\nFood=3\n',
  'Group\n{\n\tname = "All"\n\ttype = "list"\n}\n',
  'ACT ONE\nSPRING\nBMX',
  '',
])('%j stays plain text', (text) => expect(formatOf(text, 'a.txt')?.id).toBe('text'));
