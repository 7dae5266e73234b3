import type { NewFile } from '../../samples/write';
import { saveItems } from '../../samples/write';
import { texFile } from '../../src/testing/asset-files';
import { noise, prose } from '../../src/testing/random';
import { fullWall, longestFrameWhileScrolling } from '../gallery';
import type { Sign, Suite } from '../harness';
import { cachedInput } from '../inputs/cache';

const ICON_COUNT = 70_000;
const TEXT_BYTES = 25_000_000;

/** DXT5 takes a byte a pixel. */
const texture = (side: number, seed: number): Uint8Array =>
  texFile([{ width: side, height: side, fourCc: 'DXT5', data: noise(side * side, seed) }]);

function* files(): Generator<NewFile> {
  for (const index of [1, 2]) yield { path: `large/texture${index}.tex`, bytes: texture(1024, index) };
  yield { path: 'large/script.lua', bytes: prose(TEXT_BYTES) };
  for (let index = 0; index < ICON_COUNT; index++) yield { path: `icons/icon${index}.tex`, bytes: texture(32, index) };
}

const PICTURE: Sign = { selector: 'main:has(.zoom-view canvas) h2' };

const suite: Suite = async (bench) => {
  const path = await cachedInput('pictures.arc', async (target) => {
    await saveItems(target, 'arc-grim-dawn', files());
  });
  const times = await bench.medians(() =>
    bench.withApp(async (app) => {
      await app.drop([path]);
      const gallery = await bench.time(app, () => app.tab('Gallery').click(), fullWall('icon0.tex'));
      const end = await bench.time(app, () => app.page.getByRole('listbox').press('End'), fullWall('texture2.tex'));
      const frame = await longestFrameWhileScrolling(app.page);
      await app.filter.fill('large/');
      const click = (name: string, sign: Sign): Promise<number> =>
        bench.time(app, () => app.row(`large/${name}`).click(), sign);
      const first = await click('texture1.tex', { ...PICTURE, text: 'texture1' });
      const next = await click('texture2.tex', { ...PICTURE, text: 'texture2' });
      const text = await click('script.lua', { selector: '.toolbar', text: 'lines' });
      return { gallery, end, frame, first, next, text };
    }),
  );
  bench.report({ job: 'Click to picture: 1024 × 1024 DXT5, with loading the decoder and viewer', ours: times.first });
  bench.report({ job: 'Click to picture: the next one', ours: times.next, target: { budget: 100 } });
  bench.report({ job: 'Click to text: 25 MB, until all of it is in the viewer', ours: times.text });
  bench.report({ job: 'Gallery of 70,000: click to a full screen of thumbnails', ours: times.gallery });
  bench.report({ job: 'Gallery of 70,000: End to a full screen of thumbnails', ours: times.end });
  bench.report({ job: 'Gallery of 70,000: longest frame while scrolling', ours: times.frame, target: { budget: 50 } });
};

export default suite;
