import type { Job } from '../model/job';
import type { Comparison } from '../workspace/diff/change';
import { findingAsLine } from '../workspace/findings';
import { recoverNames } from '../workspace/names/recover';
import { changesOf, editsOf, mergedStack, type SaveContents, wholeArchive } from '../workspace/save/contents';
import { prepareLooseFile } from '../workspace/save/loose-file';
import { prepareSave, type Save, type SaveChoices } from '../workspace/save/save';
import type { Layer } from '../workspace/stack/layer';
import type { Stack } from '../workspace/stack/stack';
import type { Workspace } from '../workspace/workspace';
import type { ChosenFiles } from './links';

const MAX_NOTES = 3;

/** What to save: one archive with its edits, a patch of a stack's edits, the merged stack, a patch of a diff, or some files.
 * `looseEntry` is one file of a folder, which counts as saved: the caller saves all its edited files or none. */
export type SaveSubject =
  | { layer: Layer; looseEntry?: number }
  | { edits: true }
  | { merged: true }
  | { changes: Comparison }
  | { chosen: ChosenFiles };

export function contentsToSave(stack: Stack, subject: SaveSubject): SaveContents {
  if ('layer' in subject) return wholeArchive(subject.layer);
  if ('changes' in subject) return changesOf(subject.changes);
  if ('chosen' in subject) return contentsOfChosen(subject.chosen);
  return 'edits' in subject ? editsOf(stack.catalog) : mergedStack(stack.catalog);
}

function contentsOfChosen({ catalog, files, findings }: ChosenFiles): SaveContents {
  const notes = findings.slice(0, MAX_NOTES).map(findingAsLine);
  if (findings.length > MAX_NOTES) notes.push(`and ${findings.length - MAX_NOTES} more, which the Needs tab lists`);
  return { members: files.map((file) => ({ catalog, file })), notes };
}

/** Checks that an archive can be saved as chosen. Nothing is written until the result's `write` is called. */
export async function prepareArchive(
  workspace: Workspace,
  stack: Stack,
  subject: SaveSubject,
  choices: SaveChoices,
  job: Job,
): Promise<Save & Pick<SaveContents, 'base' | 'savedLayers'>> {
  if ('layer' in subject && subject.looseEntry !== undefined)
    return { ...prepareLooseFile(subject.layer, subject.looseEntry, workspace.host), savedLayers: [subject.layer] };
  await recoverNames(workspace, stack, job);
  const contents = contentsToSave(stack, subject);
  const save = await prepareSave(contents, choices, workspace.host, job, workspace.pool);
  // Nothing counts as saved if the new archive could not hold all of the contents.
  return save.isComplete ? { ...save, base: contents.base, savedLayers: contents.savedLayers } : save;
}
