import { describe, expect, test } from 'vitest';
import { decodeAs, firstBitmap, formatOf, rowsOfTable } from '../testing/assets';
import { CORPUS, corpusBytes, sha256 } from '../testing/corpus';

const picture = (path: string) => firstBitmap(corpusBytes(path));
const table = async (path: string) => rowsOfTable((await decodeAs('table', corpusBytes(path))).shape);
const channelMeans = ({ rgba }) =>
  [0, 1, 2, 3].map(
    (channel) => rgba.reduce((sum, value, at) => (at % 4 === channel ? sum + value : sum), 0) / (rgba.length / 4),
  );

/** Name, width, height and pixel hash, from the corpus's own lists. */
function listedPictures() {
  if (!CORPUS) return [];
  const text = (path: string) => new TextDecoder().decode(corpusBytes(path));
  const blizzard = [...text('mpq/SOURCES.md').matchAll(/^\| `(.+?)` .* (\d+)x(\d+), RGBA sha256 `(\w+)`/gm)];
  const crate = text('arz/tex/textures.tsv')
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
  return [
    ...blizzard.map(([, name, width, height, hash]) => ({ path: `mpq/loose/${name}`, width, height, hash, mips: '' })),
    ...crate.map(([name, width, height, , mips, , hash]) => ({ path: `arz/tex/${name}`, width, height, hash, mips })),
  ];
}

// Every file is recognised without its name.
describe.skipIf(!CORPUS)('loose real files', () => {
  test('pictures have their listed pixels', async () => {
    const listed = listedPictures();
    expect(listed).toHaveLength(16);
    for (const { path, width, height, hash, mips } of listed) {
      const { shape, warnings } = await decodeAs('picture', corpusBytes(path));
      const [levels] = shape.frames;
      expect([levels[0].width, levels[0].height, warnings ?? []], path).toEqual([Number(width), Number(height), []]);
      if (hash !== '-') expect(sha256(levels[0].rgba), path).toBe(hash);
      if (mips) expect(levels, path).toHaveLength(Number(mips));
    }
  });

  test.each([
    ['blp1-jpeg-minimap.blp', [26, 35, 19, 255]],
    ['blp1-jpeg-alpha.blp', [96, 96, 96, 255]],
  ])('%s has its mean colour', async (name, expected) => {
    const means = channelMeans(await picture(`mpq/loose/${name}`));
    expect(Math.max(...means.map((mean, channel) => Math.abs(mean - expected[channel])))).toBeLessThan(2);
  });

  test.each([
    ['bgra32_icon', 0],
    ['bgr24_275x31', 0],
    ['dxt1_mips', 4.5],
  ])("%s matches the artist's TGA", async (name, tolerance) => {
    const [texture, source] = [await picture(`arz/tex/${name}.tex`), await picture(`arz/tex/${name}.source.tga`)];
    const error = source.rgba.reduce((sum, value, at) => sum + Math.abs(value - texture.rgba[at]), 0);
    expect(error / source.rgba.length).toBeLessThanOrEqual(tolerance);
  });

  test('a build recipe named .tex is refused', async () => {
    const decoding = decodeAs('picture', corpusBytes('arz/tex/not_a_texture_ast.tex'), { path: 'a.tex' });
    await expect(decoding).rejects.toMatchObject({ kind: 'damaged' });
  });

  test.each([
    ['wotlk-AreaTable.dbc', 2307, 36, [1, 0, 0]],
    ['vanilla-Map.dbc', 46, 42, [0, 'Azeroth']],
    ['vanilla-CharBaseInfo.dbc', 41, 2, [1, 1]],
    ['w3-UnitUI.slk', 836, 53, ['Hamg']],
    ['openoffice-demo.slk', 8, 3, []],
    ['sc-stat_txt.tbl', 1547, 2, [0, 'Terran Marine<0>*<0>Ground Units']],
    ['d2-patchstring.tbl', 1179, 3, [0, 'Cutthroat1']],
  ])('%s has %i rows of %i cells', async (name, rowCount, columnCount, start) => {
    const [names, ...rows] = await table(`mpq/loose/${name}`);
    expect([rows.length, names.length, rows[0].slice(0, start.length)]).toEqual([rowCount, columnCount, start]);
  });

  test.each([
    ['w3-UnitUI.slk', 43315, 'unitUIID'],
    ['openoffice-demo.slk', 27, 'abiinfo'],
  ])('%s has %i cells with values', async (name, count, first) => {
    const cells = (await table(`mpq/loose/${name}`)).flat().filter((cell) => cell !== null);
    expect([cells.length, cells[0]]).toEqual([count, first]);
  });

  test('the high orc', async () => {
    const sprite = corpusBytes('grf/assets/high_orc.spr');
    const { frames } = (await decodeAs('picture', sprite)).shape;
    expect([frames.length, frames[0][0].width, frames[0][0].height]).toEqual([83, 189, 138]);

    // With a palette whose red is the index, the picture gives the indices back.
    const identity = new Uint8Array(1024).map((_, at) => at >> 2);
    const { rgba } = await firstBitmap(sprite, { siblings: { 'a.pal': identity }, settings: { palette: 'a.pal' } });
    expect(sha256(rgba.filter((_, at) => at % 4 === 0))).toMatch(/^65e039a6b6ce5062/);

    const { shape } = await decodeAs('animation', corpusBytes('grf/assets/high_orc.act'), {
      path: 'a.act',
      siblings: { 'a.spr': sprite },
    });
    const clips = shape.actions.flatMap((action) => action.clips);
    expect([clips.length, clips[0].frames.length]).toEqual([72, 17]);
    expect(clips[0].frames[0].layers).toMatchObject([{ x: 1, y: -35 }]);
    expect(sha256(shape.images[clips[0].frames[0].layers[0].image].rgba)).toBe(sha256(frames[1][0].rgba));
  });

  test.each([
    'body.pal',
    'borftopia.gat',
    'v0103.gat',
    'effect24.tga',
    'missing.spr',
    'orochi.spr',
    'cursors.act',
    'missing.act',
    'orochi.act',
    'v0200.act',
    'v0201.act',
  ])('%s decodes', async (name) => {
    const bytes = corpusBytes(`grf/assets/${name}`);
    expect(formatOf(bytes)?.id).toBe(name.slice(-3));
    expect((await decodeAs(name.endsWith('.act') ? 'table' : 'picture', bytes)).warnings ?? []).toEqual([]);
  });
});
