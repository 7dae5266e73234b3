import { encode as encodePng } from 'fast-png';
import { BlpImage } from 'mdx-m3-viewer/dist/cjs/parsers/blp/image';
import { describe, expect, test, vi } from 'vitest';
import { ASSET_FORMATS } from '../../assets';
import type { Bytes } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import type { Bitmap } from '../../model/shapes/picture';
import { contextOf, decodeAs } from '../../testing/assets';
import { CORPUS, corpusBytes, sha256 } from '../../testing/corpus';
import { noise } from '../../testing/random';
import { archiveOf, drop, readFile } from '../../testing/workspace';
import { toGameFormat } from '../convert/to-game-format';
import { Draft } from './draft';
import { asGamePictures } from './pictures';

const pngOf = ({ width, height, rgba }: Bitmap) => encodePng({ width, height, data: rgba }) as Bytes;
const encodeAs = async (path: string, bitmap: Bitmap, settings = {}) =>
  (await ASSET_FORMATS.find(({ id }) => path.endsWith(id)).encode(bitmap, { path, settings })).bytes;

/** Thousands of colours, with every alpha. */
const RICH: Bitmap = { width: 64, height: 32, rgba: noise(64 * 32 * 4) };
const OPAQUE = { ...RICH, rgba: RICH.rgba.map((byte, at) => (at % 4 === 3 ? 255 : byte)) };
/** Close greys, which a quantiser would merge, on a transparent ground, in rows that need padding. */
const ICON: Bitmap = {
  width: 7,
  height: 5,
  rgba: Uint8Array.from({ length: 140 }, (_, at) => ((at >> 2) % 3 === 0 ? 0 : at % 4 === 3 ? 255 : 100 + (at >> 2))),
};

async function replaced(path: string, old: Bytes, bitmap: Bitmap, settings = {}) {
  const { workspace, stack } = await drop({ 'a.grf': await archiveOf('grf-200', { [path]: old }) });
  const draft = new Draft(workspace, stack);
  await draft.replace(0, new Blob([pngOf(bitmap)]), settings);
  draft.commit('Replace');
  const bytes = await readFile(stack.catalog, 0);
  return { bytes, notes: draft.notes, ...(await decodeAs('picture', bytes, { path, game: 'ragnarok' })).shape };
}

test.each([
  ['a.tex', { version: '1', mips: 'all' }, RICH, '32-bit', 7],
  ['a.tex', {}, ICON, '32-bit', 1],
  ['a.blp', { version: '2' }, RICH, '32-bit', 7],
  ['a.blp', { mips: 'none' }, ICON, 'palette, 8-bit alpha', 1],
  ['a.bmp', {}, ICON, '8-bit', 1],
  ['a.bmp', {}, OPAQUE, '24-bit', 1],
  ['a.tga', {}, RICH, '32-bit', 1],
  ['a.spr', {}, ICON, 'palette', 1],
])('a PNG replaces %s %j without loss, as the same variety', async (path, settings, bitmap, storage, levels) => {
  const old = await encodeAs(path, ICON, settings);
  const result = await replaced(path, old, bitmap);
  expect(result.frames[0][0]).toEqual(bitmap);
  expect([result.storage, result.frames[0].length]).toEqual([storage, levels]);
  if (/tex|blp/.test(path)) expect(result.bytes.subarray(0, 4)).toEqual(old.subarray(0, 4));
});

test('what a format cannot hold is said', async () => {
  expect((await replaced('a.blp', await encodeAs('blp', ICON), RICH)).notes).toEqual([
    expect.stringMatching(/^a.blp: .*reduced/),
  ]);
  expect((await replaced('a.bmp', await encodeAs('bmp', ICON), RICH)).notes.join()).toMatch(
    /24 bits.*partial transparency/,
  );
});

test('another library reads the same pixels from a BLP1', async () => {
  vi.stubGlobal(
    'ImageData',
    class {
      data = new Uint8Array(ICON.rgba.length);
    },
  );
  const image = new BlpImage();
  image.load(await encodeAs('blp', ICON));
  expect([image.mipmaps(), image.getMipmap(0).data]).toEqual([3, ICON.rgba]);
  vi.unstubAllGlobals();
});

test('a format that cannot be written refuses a PNG, and a PNG under another extension takes one', async () => {
  const dds = Uint8Array.from('DDS |'.padEnd(200, '\0'), (letter) => letter.charCodeAt(0));
  await expect(replaced('a.dds', dds, ICON)).rejects.toThrow(/was not replaced.*PNG/);
  expect((await replaced('a.bmp', pngOf(RICH), ICON)).bytes).toEqual(pngOf(ICON));
});

test('an added PNG replaces its namesake, or takes the format that holds it, unless its folder has PNGs', async () => {
  const files = { 'data/old.tga': await encodeAs('tga', ICON), 'data/ui/a.png': pngOf(ICON) };
  const { workspace, stack } = await drop({ 'a.grf': await archiveOf('grf-200', files) });
  const added = { 'data/old.png': ICON, 'data/icon.png': ICON, 'data/glow.png': RICH, 'data/ui/b.png': ICON };
  const inputs = Object.entries(added).map(([path, bitmap]) => ({ path, source: new Blob([pngOf(bitmap)]) }));
  const result = await asGamePictures(workspace, stack, inputs, UNWATCHED);
  expect(result.inputs.map(({ path }) => path)).toEqual([
    'data/old.tga',
    'data/icon.bmp',
    'data/glow.tga',
    'data/ui/b.png',
  ]);
  expect(result.notes).toEqual([]);
});

describe.runIf(CORPUS)('real files', () => {
  test.each(['bgra32_icon', 'bgr24_275x31'])("%s is byte for byte the Asset Manager's", async (name) => {
    const { bytes } = await toGameFormat(corpusBytes(`arz/tex/${name}.source.tga`), contextOf(), {
      path: 'a.tex',
      settings: {},
    });
    expect(sha256(bytes)).toBe(sha256(corpusBytes(`arz/tex/${name}.tex`)));
  });

  test('a DXT texture keeps its mip levels, and takes the new pixels exactly', async () => {
    const { frames } = await replaced('a.tex', corpusBytes('arz/tex/dxt1_mips.tex'), RICH);
    expect([frames[0].length, frames[0][0]]).toEqual([7, RICH]);
  });

  test('a frame of a sprite is replaced, and the others stay as they are', async () => {
    const { catalog } = await drop({ 'a.gpf': corpusBytes('grf/v200-small.grf') });
    const old = await readFile(
      catalog,
      catalog.files.find((file) => catalog.path(file).endsWith('high_orc.spr')),
    );
    const before = (await decodeAs('picture', old)).shape.frames;
    await expect(replaced('a.spr', old, ICON)).rejects.toThrow('83 frames');
    const { frames, notes } = await replaced('a.spr', old, before[40][0], { frame: '2' });
    const sums = (all: Bitmap[][]) => all.map(([{ rgba }]) => sha256(rgba));
    expect([sums(frames), notes]).toEqual([sums(before.with(2, before[40])), []]);
  });
});
