import type { Job } from '../model/job';
import type { Comparison } from '../workspace/diff/change';
import { recoverNames } from '../workspace/names/recover';
import { changesOf, editsOf, mergedStack, type SaveContents, wholeArchive } from '../workspace/save/contents';
import { prepareSave, type Save, type SaveChoices } from '../workspace/save/save';
import type { Layer } from '../workspace/stack/layer';
import type { Stack } from '../workspace/stack/stack';
import type { Workspace } from '../workspace/workspace';

/** What to save: one archive with its edits, a patch of a stack's edits, the merged stack, or a patch of a diff. */
export type SaveSubject = { layer: Layer } | { edits: true } | { merged: true } | { changes: Comparison };

export function contentsToSave(stack: Stack, subject: SaveSubject): SaveContents {
  if ('layer' in subject) return wholeArchive(subject.layer);
  if ('changes' in subject) return changesOf(subject.changes);
  return 'edits' in subject ? editsOf(stack.catalog) : mergedStack(stack.catalog);
}

/** Checks that an archive can be saved as chosen. Nothing is written until the result's `write` is called. */
export async function prepareArchive(
  workspace: Workspace,
  stack: Stack,
  subject: SaveSubject,
  choices: SaveChoices,
  job: Job,
): Promise<Save & Pick<SaveContents, 'base' | 'savedLayers'>> {
  await recoverNames(workspace, stack, job);
  const contents = contentsToSave(stack, subject);
  const save = await prepareSave(contents, choices, workspace.host, job);
  // Nothing counts as saved if the new archive could not hold all of the contents.
  return save.isComplete ? { ...save, base: contents.base, savedLayers: contents.savedLayers } : save;
}
