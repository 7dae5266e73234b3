import type { Input } from '../../workspace/stack/layer';
import { api } from '../api';
import { runJob } from './jobs';
import { dismiss } from './messages';
import { navigate } from './navigation';
import { applyChange } from './stacks';

/** Shows the bytes of a file that did not open, beside the reason. */
export async function examineUnreadable(input: Input): Promise<void> {
  await runJob('Opening', async (options) => {
    const { stacks, show } = await api.rescue.examine(input, options);
    const stack = stacks.find(({ id }) => id === show);
    dismiss(({ kind, text }) => kind === 'failure' && text.startsWith(`${input.path}: `));
    await applyChange({ stacks });
    if (stack) navigate({ stack: stack.id, at: { layer: stack.layers[0].id }, tab: 'hex' });
  });
}

export async function scanLayer(layer: number): Promise<void> {
  await runJob('Scanning', async (options) => applyChange(await api.rescue.scan(layer, options)));
}
