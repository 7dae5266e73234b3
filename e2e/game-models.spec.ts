import { sha256 } from '../src/testing/corpus';
import { anmFile, mdxFile, mshFile } from '../src/testing/game-models';
import { gltfErrors, loadGlb } from '../src/testing/gltf';
import { text, writeArz } from '../src/testing/records';
import { archiveOf } from '../src/testing/workspace';
import { checkAccessibility } from './support/accessibility';
import { expect, test } from './support/app';

test.use({ reducedMotion: 'reduce' });

test('an MDX is drawn in each sequence, and one with nothing to draw shows its structure', async ({ app }) => {
  await app.open({ 'a.mpq': await archiveOf('warcraft3', { 'a.mdx': mdxFile(), 'b.mdx': mdxFile({ indices: [] }) }) });
  await app.select('b.mdx');
  await expect(app.view).toContainText('This model has nothing to draw');
  await expect(app.view.getByRole('table', { name: 'Chunks' })).toContainText('SEQS');

  await app.select('a.mdx');
  await expect(app.view).toContainText('lacks Textures\\a.blp');
  const picture = async () => sha256(await app.view.locator('canvas').screenshot());
  const standing = await picture();
  await app.view.getByRole('combobox', { name: 'Animation' }).selectOption('Walk');
  await expect.poll(picture).not.toBe(standing);
  await checkAccessibility(app, 'MDX');
});

test("a record's model is shown and saved", async ({ app }) => {
  const fields = [text('templateName', 'a.tpl'), text('mesh', 'items/a.msh'), text('idleAnim', 'items/up.anm')];
  await app.open({
    'database.arz': await writeArz([{ path: 'records/a.dbr', fields }]),
    'Items.arc': await archiveOf('arc-grim-dawn', { 'a.msh': mshFile(), 'up.anm': anmFile() }),
  });
  await app.select('records/a.dbr');
  await app.tab('Model').click();
  await expect(app.view).toContainText('1 triangle');
  const { bytes } = await app.download(app.button('Export as .glb'));
  expect([await gltfErrors(bytes), (await loadGlb(bytes)).animations.map(({ name }) => name)]).toEqual([[], ['up']]);
});
