import { type ReactNode, useState } from 'react';
import type { Input } from '../../workspace/stack/layer';
import { api } from '../api';
import { Button } from '../controls/Button';
import { closeDialog, Dialog } from '../controls/Dialog';
import { Switch } from '../controls/Fields';
import { useCall } from '../hooks/use-call';
import { pick } from '../opening/picking';
import { runJob } from '../state/jobs';
import { applyChange } from '../state/stacks';
import { currentStack, useStore } from '../state/store';
import { addedFolderOf, foldersIn } from './added-folders';
import { addInputs } from './commands';
import { confirmPlaces } from './placing';
import { nameAs, VarietyFields } from './VarietyFields';

export default function NewArchiveDialog(): ReactNode {
  const varieties = useCall(api.saving.varieties, null).value;
  const stack = useStore(currentStack);
  const [chosen, setChosen] = useState<{ name: string; variety: string }>();
  const [onTop, setOnTop] = useState(false);
  if (!varieties) return null;
  const choice = chosen ?? { name: nameAs('new', varieties[0]), variety: varieties[0].id };

  const create = async (inputs: Input[]): Promise<void> => {
    closeDialog();
    const created = await runJob('Creating', (options) =>
      api.edits.create({ ...choice, stack: onTop ? stack?.id : undefined }, options),
    );
    if (!created) return;
    await applyChange(created);
    if (inputs.length > 0) await addInputs('', inputs);
  };
  const createFromFolder = async (inputs: Input[]): Promise<void> => {
    const [folder] = foldersIn(inputs);
    if (!folder) return create([]);
    const destination = await api.placing.inNewArchive({ variety: choice.variety, folder: addedFolderOf(folder) });
    confirmPlaces([{ ...folder, destination }], undefined, create);
  };
  return (
    <Dialog title="New archive">
      <div className="dialog-form">
        <VarietyFields varieties={varieties} {...choice} onChange={setChosen} />
        {stack && (
          <Switch label={`Put it on top of the open ${stack.label} stack`} checked={onTop} onChange={setOnTop} />
        )}
        <footer>
          <Button look="outlined" onClick={() => pick(createFromFolder, { folder: true })}>
            From a folder…
          </Button>
          <Button look="primary" onClick={() => create([])}>
            Start empty
          </Button>
        </footer>
      </div>
    </Dialog>
  );
}
