import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { archiveOf } from '../../src/testing/workspace';
import { FIRST_ROWS, type Suite } from '../harness';
import { cachedInput, WORK_FOLDER } from '../inputs/cache';

const [FOLDER_COUNT, FILES_PER_FOLDER] = [100, 200];
const FILE_SIZE = 2000;

function smallFiles(): string {
  const root = join(WORK_FOLDER, 'sprites');
  if (existsSync(root)) return root;
  const unfinished = `${root}.${process.pid}`;
  for (let folder = 0; folder < FOLDER_COUNT; folder++) {
    mkdirSync(join(unfinished, `set${folder}`), { recursive: true });
    for (let file = 0; file < FILES_PER_FOLDER; file++)
      writeFileSync(join(unfinished, `set${folder}`, `file${file}.spr`), `${folder} ${file} `.padEnd(FILE_SIZE, '.'));
  }
  renameSync(unfinished, root);
  return root;
}

const suite: Suite = async (bench) => {
  const files = smallFiles();
  const archive = await cachedInput('two-files.grf', async (target) =>
    target.append(await archiveOf('grf-200', { 'data/a.txt': 'a', 'data/b.txt': 'b' })),
  );
  const { ours } = await bench.medians(() =>
    bench.withProfile(async (app) => {
      await bench.time(app, () => app.drop([archive]), FIRST_ROWS);
      const { x = 0, y = 0 } = (await app.row('data').boundingBox()) ?? {};
      const added = { selector: '[role=status]', text: '20002 files' };
      return { ours: await bench.time(app, () => app.drop([files], { x: x + 60, y: y + 10 }), added) };
    }),
  );
  bench.report({ job: 'Drop 20,000 files on the tree', ours, target: { budget: 5000 } });
};

export default suite;
