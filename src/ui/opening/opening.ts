import type { FileAddress } from '../../library/page/files';
import type { Input } from '../../workspace/stack/layer';
import { api } from '../api';
import { type JobOptions, runJob } from '../state/jobs';
import { dismiss, notify, showFailure } from '../state/messages';
import { examineUnreadable } from '../state/rescue';
import { applyChange, change, recoverAllNames } from '../state/stacks';
import { useStore } from '../state/store';
import { typingIn } from '../state/typing';
import { askForSecret } from './SecretDialog';

type OpenSettings = Omit<Parameters<typeof api.stacks.open>[0], 'inputs'>;

/** Opens what was dropped or picked. `gather` may take a while for a folder. */
export async function openInputs(
  gather: (options: JobOptions) => Promise<Input[]> | Input[],
  settings: OpenSettings = {},
): Promise<void> {
  dismiss(({ kind }) => kind === 'failure');
  const isDone = await runJob('Opening', async (options) => {
    const inputs = await gather(options);
    const typedIn = typingIn(useStore.getState().stacks.flatMap(({ layers }) => layers)).map(({ layer }) => layer);
    const opened = await api.stacks.open({ inputs, typedIn, ...settings }, options);
    for (const notice of opened.notices) notify(notice);
    for (const { kind, message, input } of opened.failures) {
      const retry = (): void => askForSecret((secret) => openInputs(() => [inputs[input]], { ...settings, secret }));
      const examine = { label: 'Examine', run: () => examineUnreadable(inputs[input]) };
      const hasBytes = kind !== 'unreadable' && inputs[input]?.source.size > 0;
      showFailure(message, kind === 'locked' ? { label: 'Unlock…', run: retry } : hasBytes ? examine : undefined);
    }
    await applyChange(opened);
    return true;
  });
  // A Cancel may have come after the archives were stacked, while a listfile was read.
  if (!isDone) await change(api.stacks.view(null));
  await recoverAllNames();
}

/** Opens an entry that is an archive itself. */
export async function openNestedArchive(address: FileAddress): Promise<void> {
  await runJob('Opening', async (options) => applyChange(await api.stacks.openInside(address, options)));
  await recoverAllNames();
}
