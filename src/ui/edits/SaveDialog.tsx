import { type ReactElement, useState } from 'react';
import type { SaveScope } from '../../library/page/saving';
import type { LayerView, StackView } from '../../library/page/views';
import { extensionOf, withoutExtension } from '../../model/paths';
import { plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { closeDialog, Dialog } from '../controls/Dialog';
import { Switch } from '../controls/Fields';
import { FailureBanner } from '../controls/Notices';
import { useCall } from '../hooks/use-call';
import { canPickFolder } from '../save/can-pick-folder';
import { saveArchive } from './save-archive';
import { nameAs, VarietyFields } from './VarietyFields';

interface Option {
  label: string;
  scope: SaveScope;
  /** The archive whose kind and name are suggested. */
  model: LayerView;
  /** Added to that name, so that the new file does not pass for the old. */
  suffix: string;
}

function optionsFor({ layers }: StackView, only: SaveScope | undefined): Option[] {
  const savable = layers.filter(({ canBeEdited, enabled }) => canBeEdited && enabled).reverse();
  const edited = savable.filter(({ editCount }) => editCount > 0);
  const editCount = edited.reduce((sum, layer) => sum + layer.editCount, 0);
  const [largest] = savable.toSorted((a, b) => b.entryCount - a.entryCount);
  if (!largest) return [];
  if (only && 'withNeeds' in only)
    return [{ label: 'The file, with everything it needs', scope: only, model: largest, suffix: '-part' }];
  if (only) return [{ label: 'The listed differences, as a patch', scope: only, model: largest, suffix: '-patch' }];
  const whole = (layer: LayerView): Option => ({
    label: `The whole of ${layer.name}${layer.editCount > 0 ? ', with its edits' : ''}`,
    scope: { layer: layer.id },
    model: layer,
    suffix: layer.isNew ? '' : '-edited',
  });
  const changes: Option = {
    label: `Only the changes (${plural(editCount, 'entry', 'entries')}), as a mod or patch`,
    scope: { edits: true },
    model: edited.toSorted((a, b) => b.editCount - a.editCount)[0],
    suffix: '-patch',
  };
  const merged: Option = { label: 'The merged stack', scope: { merged: true }, model: largest, suffix: '-merged' };
  return [
    ...edited.map(whole),
    ...(editCount > 0 ? [changes] : []),
    ...(savable.length > 1 ? [merged] : []),
    ...savable.filter((layer) => layer.editCount === 0).map(whole),
  ];
}

export default function SaveDialog({ stack, only }: { stack: StackView; only?: SaveScope }): ReactElement {
  const options = optionsFor(stack, only);
  const [index, setIndex] = useState(0);
  return (
    <Dialog title="Save as a new archive" className="wide">
      <div className="dialog-form">
        {options.length === 0 && <p>No archive is switched on.</p>}
        <label hidden={options.length === 0}>
          Contents
          <select value={index} onChange={({ target }) => setIndex(target.selectedIndex)}>
            {options.map(({ label }, at) => (
              <option key={at} value={at}>
                {label}
              </option>
            ))}
          </select>
        </label>
        {options[index] && <Choices key={index} stack={stack.id} option={options[index]} />}
      </div>
    </Dialog>
  );
}

function Choices({ stack, option: { scope, model, suffix } }: { stack: number; option: Option }): ReactElement {
  const { value: all, failure: listFailure } = useCall(api.saving.varieties, null);
  const { value: usual, failure: kindFailure } = useCall(api.saving.varietyOf, model.id);
  const [chosen, setChosen] = useState<{ name: string; variety: string }>();
  const [encrypt, setEncrypt] = useState(false);
  const isPatch = 'edits' in scope || 'comparison' in scope;
  const deleting = useCall(api.saving.hasDeletions, isPatch ? { stack, scope } : undefined);
  const hasDeletions = deleting.value;
  const own = all?.find(({ id }) => id === usual);
  const failure = listFailure ?? kindFailure ?? deleting.failure;
  if (failure) return <FailureBanner failure={failure} />;
  if (!all || !own || deleting.pending) return <p className="muted">Finding the kinds of archive that fit…</p>;

  const varieties = all.filter(
    ({ game, holds }) => ('layer' in scope ? holds === own.holds : true) && game === own.game,
  );
  // Another preset of the same format is for another game, so only another format may stand in.
  const suggested =
    (hasDeletions &&
      !own.holdsDeletions &&
      varieties.find(({ holdsDeletions, extensions }) => holdsDeletions && extensions[0] !== own.extensions[0])) ||
    own;
  // A patch takes the kind's plain extension, since the patch of a map is no map.
  const extension = isPatch ? suggested.extensions[0] : extensionOf(model.name);
  const choice = chosen ?? {
    variety: suggested.id,
    name: nameAs(`${withoutExtension(model.name)}${suffix}.${extension}`, suggested),
  };
  const variety = varieties.find(({ id }) => id === choice.variety) ?? own;
  const canEncrypt = variety.canEncrypt && (model.hasSecret || !variety.needsSecret);
  const typed = extensionOf(choice.name.trim());
  const isMisnamed = !variety.extensions.includes(typed) && all.some(({ extensions }) => extensions.includes(typed));
  const canSave = choice.name.trim() !== '' && !isMisnamed;
  const save = (intoFolder: boolean): void => {
    closeDialog();
    void saveArchive({ stack, scope, ...choice, encrypt: encrypt && canEncrypt }, intoFolder);
  };
  return (
    <>
      <VarietyFields varieties={varieties} {...choice} onChange={setChosen} />
      {isMisnamed && (
        <p role="alert">
          These contents cannot be saved as .{typed}. End the name in .{variety.extensions[0]}.
        </p>
      )}
      {hasDeletions && !variety.holdsDeletions && (
        <p>This kind of archive cannot delete files, so the patch will leave the deletions out.</p>
      )}
      {canEncrypt && <Switch label="Encrypt new and changed entries" checked={encrypt} onChange={setEncrypt} />}
      <p className="muted">
        The open files stay as they are. No game has loaded Rummage's archives yet, so keep your originals.
      </p>
      <footer>
        {canPickFolder() && (
          <Button
            look="outlined"
            title="Quicker for a very large archive"
            disabled={!canSave}
            onClick={() => save(true)}
          >
            Save into a folder…
          </Button>
        )}
        <Button look="primary" disabled={!canSave} onClick={() => save(false)}>
          Save
        </Button>
      </footer>
    </>
  );
}
