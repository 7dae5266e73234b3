import './editing.css';
import { type ReactElement, type ReactNode, useId, useState } from 'react';
import { invalid, toFailure } from '../../../bytes/errors';
import type { FileAddress } from '../../../library/page/files';
import { extensionOf, withoutExtension } from '../../../model/paths';
import { api } from '../../api';
import { Button } from '../../controls/Button';
import { closeDialog, Dialog, openDialog } from '../../controls/Dialog';
import { Choice } from '../../controls/Fields';
import { useCall } from '../../hooks/use-call';
import { goToFile } from '../../state/navigation';
import { applyChange } from '../../state/stacks';
import { applyFieldEdit, FIELD_KINDS, KIND_CHOICES, type KindName } from './commands';

/** A dialog that stays, with the reason, while `submit` refuses. */
export function FormDialog(props: {
  title: string;
  action: string;
  className?: string;
  submit(): Promise<void>;
  children: ReactNode;
}): ReactElement {
  const [refusal, setRefusal] = useState<string>();
  return (
    <Dialog title={props.title} className={props.className}>
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          props.submit().then(closeDialog, (error) => setRefusal(toFailure(error).message));
        }}
      >
        {props.children}
        {refusal && (
          <p role="alert" className="refusal">
            Not possible: {refusal}.
          </p>
        )}
        <Button type="submit" look="primary">
          {props.action}
        </Button>
      </form>
    </Dialog>
  );
}

export function AddFieldDialog({ address }: { address: FileAddress }): ReactElement {
  const listId = useId();
  const [typedKey, setKey] = useState('');
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState<KindName | ''>('');
  const { value: addable = [] } = useCall(api.importing.addableFields, address);
  const known = addable.find(({ key }) => key.toLowerCase() === typedKey.trim().toLowerCase());
  const submit = async (): Promise<void> => {
    const kind = known ?? (chosen && FIELD_KINDS[chosen]);
    if (!kind) throw invalid('no record of this template has that key, so choose its type');
    await applyFieldEdit(address, { key: known?.key ?? typedKey.trim(), text, kind });
  };
  return (
    <FormDialog title="Add a field" action="Add" submit={submit}>
      <label>
        Key
        <input
          type="text"
          list={listId}
          spellCheck={false}
          value={typedKey}
          onChange={({ target }) => setKey(target.value)}
        />
      </label>
      <datalist id={listId}>
        {addable.map(({ key, type }) => (
          <option key={key} value={key} label={type} />
        ))}
      </datalist>
      <label>
        Value, or several separated by “;”
        <input type="text" spellCheck={false} value={text} onChange={({ target }) => setText(target.value)} />
      </label>
      {known ? (
        <p className="muted">In this template it is of the type {known.type}.</p>
      ) : (
        <Choice<KindName | ''>
          label="Type"
          value={chosen}
          choices={[{ value: '', label: 'Choose…' }, ...KIND_CHOICES]}
          onChange={setChosen}
        />
      )}
    </FormDialog>
  );
}

export function CloneDialog({ address, path }: { address: FileAddress; path: string }): ReactElement {
  const [typed, setTyped] = useState(`${withoutExtension(path)}_copy.${extensionOf(path)}`);
  const submit = async (): Promise<void> => {
    const change = await api.importing.cloneRecord({ ...address, path: typed });
    await applyChange(change);
    goToFile(change.added, { tab: 'record' });
  };
  return (
    <FormDialog title="Clone the record" action="Clone" submit={submit}>
      <label>
        Path of the copy
        <input type="text" spellCheck={false} value={typed} onChange={({ target }) => setTyped(target.value)} />
      </label>
    </FormDialog>
  );
}

function NewRecordDialog({ stack, folder }: { stack: number; folder: string }): ReactElement {
  const listId = useId();
  const [template, setTemplate] = useState('');
  const [path, setPath] = useState(folder);
  const { value: templates } = useCall(api.importing.templates, stack);
  const submit = async (): Promise<void> => {
    if (/(?:^|[\\/])\s*$/.test(path)) throw invalid('type a name for the record at the end of the path');
    const change = await api.importing.newRecord({ stack, template: template.trim(), path });
    await applyChange(change);
    goToFile(change.added, { tab: 'record' });
  };
  return (
    <FormDialog title="New record" action="Create" submit={submit}>
      <label>
        Template
        <input
          type="text"
          required
          list={listId}
          spellCheck={false}
          value={template}
          onChange={({ target }) => setTemplate(target.value)}
        />
      </label>
      <datalist id={listId}>
        {templates?.map((id) => (
          <option key={id} value={id} />
        ))}
      </datalist>
      <label>
        Path
        <input type="text" spellCheck={false} value={path} onChange={({ target }) => setPath(target.value)} />
      </label>
      <p className="muted">
        {templates?.length === 0
          ? 'No templates are open. Add the game’s templates.arc, or clone a record.'
          : 'It starts with the template’s defaults.'}
      </p>
    </FormDialog>
  );
}

export const showNewRecord = (stack: number, folder: string): void =>
  openDialog(<NewRecordDialog stack={stack} folder={folder} />);
