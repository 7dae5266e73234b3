import { FIRST_ROWS, type Suite } from '../harness';
import { grfPath, hugeGrf } from '../inputs/grf';

/** The picker answers with the browser's private folder. The dropped file is kept for the plain copy. */
const SET_UP = `window.showDirectoryPicker = () => navigator.storage.getDirectory();
  addEventListener('drop', ({ dataTransfer }) => { window.dropped = dataTransfer.files[0]; }, true);`;

const COPY = `(async () => {
  const start = performance.now();
  const writable = await (await (await showDirectoryPicker()).getFileHandle('copy', { create: true })).createWritable();
  const read = (at) => dropped.slice(at, at + 2 ** 24).arrayBuffer();
  for (let at = 0, next = read(0); at < dropped.size; ) {
    const chunk = await next;
    next = read((at += 2 ** 24));
    await writable.write(chunk);
  }
  await writable.close();
  return performance.now() - start;
})()`;

const suite: Suite = async (bench) => {
  const path = await hugeGrf();
  const { ours, time } = await bench.medians(() =>
    bench.withProfile(async (app) => {
      await app.page.evaluate(SET_UP);
      await bench.time(app, () => app.drop([path]), FIRST_ROWS);
      await app.select(grfPath(100_000));
      await app.page.keyboard.press('Delete');
      await app.button('Save…').click();
      const ours = await bench.time(app, () => app.button('Save into a folder…').click(), {
        selector: '.notices',
        text: 'Saved',
      });
      return { ours, time: await app.page.evaluate<number>(COPY) };
    }),
  );
  bench.report({
    job: 'Save and check a 2 GB GRF with one change',
    ours,
    against: { name: 'copying it into the same folder', time },
    target: { ratio: 1 / 1.5 },
  });
};

export default suite;
