import { readdirSync, readFileSync } from 'node:fs';
import { sampleModel, sampleRoot } from '../samples/granny/model';
import { references, writeGr2 } from '../samples/granny/writer';
import { CORPUS, corpusPath, sha256 } from '../src/testing/corpus';
import { gltfErrors, loadGlb } from '../src/testing/gltf';
import { fieldsAt, PLAIN } from '../src/testing/models';
import { archiveOf } from '../src/testing/workspace';
import { type App, expect, test } from './support/app';
import { test as commandTest } from './support/command';

const FILES = {
  'data/model/3dmob/banner90_7.gr2': sampleModel(),
  'data/model/3dmob_bone/7_attack.gr2': writeGr2(
    { Animations: references([fieldsAt(sampleRoot(), 'Animations.1')]) },
    PLAIN,
  ),
};

const motionsIn = async (glb: Uint8Array<ArrayBuffer>) => (await loadGlb(glb)).animations.map(({ name }) => name);
const pictureOf = async (app: App) =>
  sha256(await app.view.locator('.scene-holder:not([aria-busy]) canvas').screenshot());

test.use({ reducedMotion: 'reduce' });

test('a model in a GRF is shown, moved and saved with the animation from its other folder', async ({ app }) => {
  await app.open({ 'data.grf': await archiveOf('grf-200', FILES) });
  await app.select('data/model/3dmob/banner90_7.gr2');
  const animation = app.view.getByRole('combobox', { name: 'Animation' });
  const time = app.view.getByRole('slider', { name: 'Time' });
  await expect(animation.getByRole('option')).toHaveText(['Breeze', 'Gale', '7_attack', 'None (at rest)']);

  const view = app.view.getByRole('application');
  await view.focus();
  const pictures = [await pictureOf(app)];
  for (const change of [
    () => time.fill('1.5'),
    () => animation.selectOption('7_attack'),
    () => app.view.getByLabel('Bones').check(),
    () => app.view.getByLabel('Textures').uncheck(),
    () => app.view.getByLabel('Wireframe').check(),
    () => view.press('ArrowLeft'),
  ]) {
    await change();
    await view.focus();
    pictures.push(await pictureOf(app));
  }
  expect(new Set(pictures).size).toBe(pictures.length);
  await app.button('Fit in view').click();
  await view.press('Space');
  await expect(time).not.toHaveValue('0');
  await app.button('Pause').click();

  const { name, bytes } = await app.download(app.button('Export as .glb'));
  expect([name, await gltfErrors(bytes), await motionsIn(bytes)]).toEqual([
    'banner90_7.glb',
    [],
    ['Breeze', 'Gale', '7_attack'],
  ]);

  await app.select('data/model/3dmob_bone/7_attack.gr2');
  await expect(app.view.getByRole('combobox', { name: 'Model' })).toHaveValue('data/model/3dmob/banner90_7.gr2');
  await expect(animation.getByRole('option').first()).toHaveText('7_attack');
});

test('without WebGL a dropped model is still saved, and its structure explored', async ({ app }) => {
  await app.page.evaluate(() => Object.assign(HTMLCanvasElement.prototype, { getContext: () => null }));
  await app.open({ 'banner.gr2': sampleModel() });
  await app.select('banner.gr2');
  await expect(app.view).toContainText('needs WebGL');
  expect(await gltfErrors((await app.download(app.button('Export as .glb'))).bytes)).toEqual([]);

  await app.tab('Structure').click();
  const tree = app.view.getByRole('tree', { name: 'Data' });
  await tree.getByText('ArtToolInfo').click();
  await expect(tree.getByRole('treeitem', { name: 'UnitsPerMeter 100 f32' })).toBeVisible();
  for (const key of ['ArrowDown', 'ArrowDown', 'ArrowLeft', 'ArrowLeft']) await tree.press(key);
  await expect(tree.getByText('UnitsPerMeter')).toBeHidden();
  const { bytes } = await app.download(app.button('Export as JSON'));
  expect(JSON.parse(Buffer.from(bytes).toString()).data.Models[0].Skeleton).toEqual({ $ref: '#/data/Skeletons/0' });

  await app.button('Show Section 0 in hex').click();
  await expect(app.view.getByText('32-bit data')).toBeVisible();
});

test('every real file opens, and its first section is saved as expected', async ({ app }) => {
  test.skip(!CORPUS);
  const names = readdirSync(corpusPath('gr2')).filter((name) => name.endsWith('.gr2'));
  await app.open(names.map((name) => corpusPath(`gr2/${name}`)));
  for (const name of names) {
    const { counts, sections } = JSON.parse(readFileSync(corpusPath(`gr2/${name}.expected.json`), 'utf8'));
    await app.select(name);
    await app.tab('Model').click();
    await expect(app.button('Export as .glb')).toBeVisible();
    if (counts.meshes > 0) await expect(app.view).toContainText(`${counts.triangles.toLocaleString('en')} triangles`);
    await app.tab('Structure').click();
    expect(sha256((await app.download(app.button('Export Section 0, unpacked'))).bytes), name).toBe(sections[0].sha256);
  }
});

commandTest('convert makes .glb and JSON of a model', async ({ shell }) => {
  shell.write(FILES);
  const convert = (out: string) => {
    expect(shell.run('convert', 'data/model/3dmob/banner90_7.gr2', '--out', out)).toMatchObject({
      status: 0,
      stderr: '',
    });
    return readFileSync(shell.path(out));
  };
  const glb = new Uint8Array(convert('banner.glb'));
  expect([await gltfErrors(glb), await motionsIn(glb)]).toEqual([[], ['Breeze', 'Gale', '7_attack']]);
  expect(JSON.parse(convert('banner.json').toString()).data.Meshes).toHaveLength(4);
});
