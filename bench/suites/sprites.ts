import { type NewFile, saveItems } from '../../samples/write';
import { dc6File, PAL_DAT } from '../../src/testing/blizzard-sprites';
import { CORPUS, corpusBytes } from '../../src/testing/corpus';
import { noise } from '../../src/testing/random';
import { fullWall, longestFrameWhileScrolling } from '../gallery';
import type { Suite } from '../harness';
import { cachedInput } from '../inputs/cache';

const ITEM_COUNT = 20_000;
const [WIDTH, HEIGHT] = [28, 56];
/** Real DCC files, the second with 136 frames of about 120 × 110 pixels. */
const MONSTERS = ['HZTRLITA1HTH.dcc', 'data/global/monsters/1F/tr/1Ftrlita2hth.dcc'];

function item(seed: number): Uint8Array {
  const row = [WIDTH, ...noise(WIDTH, seed), 0x80];
  return dc6File([[{ width: WIDTH, height: HEIGHT, codes: Array<number[]>(HEIGHT).fill(row).flat() }]]);
}

function* files(): Generator<NewFile> {
  yield { path: 'data/global/palette/units/pal.dat', bytes: PAL_DAT };
  for (const [index, name] of MONSTERS.entries()) {
    yield { path: `data/global/monsters/monster${index}.dcc`, bytes: corpusBytes(`mpq/loose/diablo2/${name}`) };
  }
  for (let index = 0; index < ITEM_COUNT; index++)
    yield { path: `data/global/items/item${index}.dc6`, bytes: item(index) };
}

const suite: Suite = async (bench) => {
  if (!CORPUS) return;
  const path = await cachedInput('sprites.mpq', async (target) => {
    await saveItems(target, 'starcraft', files());
  });
  const times = await bench.medians(() =>
    bench.withApp(async (app) => {
      await app.drop([path]);
      const gallery = await bench.time(app, () => app.tab('Gallery').click(), fullWall('item0.dc6'));
      await bench.time(app, () => app.page.getByRole('listbox').press('End'), fullWall('monster1.dcc'));
      const frame = await longestFrameWhileScrolling(app.page);
      await app.filter.fill('monsters/');
      const click = (name: string): Promise<number> =>
        bench.time(app, () => app.row(`data/global/monsters/${name}`).click(), {
          selector: 'main:has(.zoom-view canvas) h2',
          text: name,
        });
      return { gallery, frame, first: await click('monster0.dcc'), next: await click('monster1.dcc') };
    }),
  );
  bench.report({ job: 'Click to sprite: a DCC of 96 frames, with loading the viewer', ours: times.first });
  bench.report({ job: 'Click to sprite: the next one, of 136 frames', ours: times.next, target: { budget: 100 } });
  bench.report({ job: 'Gallery of 20,000 sprites: click to a full screen of thumbnails', ours: times.gallery });
  bench.report({
    job: 'Gallery of 20,000 sprites: longest frame while scrolling',
    ours: times.frame,
    target: { budget: 50 },
  });
};

export default suite;
