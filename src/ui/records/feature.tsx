import { extensionOf } from '../../model/paths';
import type { Input } from '../../workspace/stack/layer';
import { lazy } from '../controls/lazy';
import type { Feature } from '../feature';

const Texts = lazy(() => import('./Texts'));

export const records: Feature = {
  viewers: { record: lazy(() => import('./RecordViewer')) },
  folderActions: ({ id, hasRecords }, folder) =>
    hasRecords
      ? [{ label: 'New record…', run: async () => (await import('./editing/RecordDialogs')).showNewRecord(id, folder) }]
      : [],
  async takeAdded(stack, folder, inputs) {
    const isOfType =
      (...extensions: string[]) =>
      ({ path }: Input): boolean =>
        extensions.includes(extensionOf(path));
    const { recordExtensions } = stack;
    // Templates alone are files like any other.
    if (!stack.hasRecords || !recordExtensions || !inputs.some(isOfType(recordExtensions.record))) return inputs;
    const isTaken = isOfType(recordExtensions.record, recordExtensions.template);
    await (await import('./editing/importing')).importRecordFiles({
      stack: stack.id,
      folder,
      files: inputs.filter(isTaken),
    });
    return inputs.filter((input) => !isTaken(input));
  },
  shortcuts: [
    { keys: 'Enter Delete', label: 'In a record: edit or remove the field that the arrow keys have reached' },
  ],
  Companion: ({ stack }) => stack.hasRecords && <Texts key={stack.id} stack={stack} />,
};
