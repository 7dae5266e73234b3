import { expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { saveLike } from '../../testing/saving';
import { archiveOf, drop, pathsOf, readFile } from '../../testing/workspace';
import { Draft } from '../edits/draft';
import { editsOf, mergedStack } from './contents';

/** Two layers with the same path. The lower one was edited while the upper one was off. */
async function hiddenEdit(edit: (draft: Draft) => Promise<void>) {
  const { workspace, stack } = await drop({
    'a.grf': await archiveOf('grf-200', { 'x.txt': 'lower' }),
    'b.grf': await archiveOf('grf-200', { 'x.txt': 'upper' }),
  });
  const [lower, upper] = stack.layers;
  const commit = async (fill: typeof edit) => {
    const draft = new Draft(workspace, stack);
    await fill(draft);
    draft.commit('Edit');
  };
  upper.enabled = false;
  stack.changed();
  await commit(edit);
  upper.enabled = true;
  stack.changed();
  return { stack, lower, upper, commit };
}

test('only the changes include an edit that a higher layer hides', async () => {
  const { stack, lower } = await hiddenEdit((draft) => draft.put('x.txt', utf8('edited')));
  const contents = editsOf(stack.catalog);
  const { catalog } = await drop({ 'patch.grf': await saveLike(lower, contents) });
  expect([pathsOf(catalog), await readFile(catalog, 0)]).toEqual([['x.txt'], utf8('edited')]);
  expect(contents.savedLayers).toContain(lower);
});

test('an edit that a save leaves out is named, and its layer does not count as saved', async () => {
  const { stack, upper, commit } = await hiddenEdit((draft) => draft.put('x.txt', utf8('edited')));
  await commit((draft) => draft.put('x.txt', utf8('edited above')));
  for (const { members, savedLayers, notes } of [editsOf(stack.catalog), mergedStack(stack.catalog)]) {
    expect(members.map(({ catalog, file }) => catalog.layerOf(file).id)).toEqual([upper.id]);
    expect(savedLayers.map(({ id }) => id)).toEqual([upper.id]);
    expect(notes).toEqual([expect.stringMatching(/^1 edit of .\.grf left out/)]);
  }
});

test('a patch of nothing but a hidden deletion is refused', async () => {
  const { stack, lower } = await hiddenEdit((draft) => draft.remove(0));
  await expect(saveLike(lower, editsOf(stack.catalog))).rejects.toThrow(/nothing is left to save: 1 edit/);
});
