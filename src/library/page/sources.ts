import { concerning, toFailure } from '../../bytes/errors';
import type { Job } from '../../model/job';
import { type Opened, type OpenRequest, openFiles } from '../../workspace/open/open-files';
import type { Stack } from '../../workspace/stack/stack';
import type { Workspace } from '../../workspace/workspace';
import { findSourceFolders, openSourceFolder, type SourceFolder } from '../sources';

/** Opens a drop in which folders of sources become layers. One that does not compile is opened as loose files, with the reason. */
export async function openWithSources(workspace: Workspace, request: OpenRequest, job: Job): Promise<Opened> {
  const joinable = request.apart ? [] : workspace.stacks.filter(({ takesMore }) => takesMore).reverse();
  const folders = findSourceFolders(
    request.inputs,
    joinable.map(({ game }) => game),
  );
  if (folders.length === 0) return openFiles(workspace, request, job);

  const opened: Opened = { stacks: [], failures: [], notices: [] };
  const open = async (inputs: OpenRequest['inputs']): Promise<void> => {
    const { stacks, failures, notices } = await openFiles(workspace, { ...request, inputs }, job);
    opened.stacks.push(...stacks);
    opened.failures.push(
      ...failures.map((failure) => ({ ...failure, input: request.inputs.indexOf(inputs[failure.input]) })),
    );
    opened.notices.push(...notices);
  };
  const taken = new Set(folders.flatMap(({ inputs }) => inputs));
  if (taken.size < request.inputs.length) await open(request.inputs.filter((input) => !taken.has(input)));
  for (const folder of folders) {
    const stack = [...opened.stacks, ...joinable].find(
      ({ game }) => game === folder.game || (game.recordRules && folder.game.recordRules),
    );
    try {
      await workspace.opening.run(() =>
        addTo(stack, { ...folder, game: stack?.game ?? folder.game }, opened, workspace, job),
      );
    } catch (error) {
      job.signal.throwIfAborted();
      await open(folder.inputs);
      opened.failures.push({
        ...toFailure(concerning(`${folder.name} was not compiled, and is shown as loose files`, error)),
        input: -1,
      });
    }
  }
  return opened;
}

/** A folder that is opened again takes the place of its earlier layer. */
async function addTo(
  open: Stack | undefined,
  folder: SourceFolder,
  opened: Opened,
  workspace: Workspace,
  job: Job,
): Promise<void> {
  const { layer, notes } = await openSourceFolder(workspace, folder, open?.catalog.layers ?? [], job);
  const stack = open ?? workspace.addStack(folder.game, true);
  const earlier = stack.layers.find(({ isSource, path }) => isSource && path === layer.path);
  if (earlier?.edits.count) notes.push(`The earlier ${earlier.name} stays open below the new one, with its edits`);
  if (earlier && earlier.edits.count === 0) workspace.replace(earlier, layer);
  else if (layer.mod) stack.addToMod(layer);
  else stack.add([layer]);
  opened.stacks.unshift(stack);
  opened.notices.push(...notes);
  const { loss } = layer.original;
  if (loss) opened.failures.push({ kind: 'invalid', message: `${layer.name}: ${loss}`, input: -1 });
}
