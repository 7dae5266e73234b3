import { type ReactElement, useState } from 'react';
import type { SaveScope } from '../../library/page/saving';
import type { LayerView, StackView } from '../../library/page/views';
import { extensionOf, withoutExtension } from '../../model/paths';
import type { PatchTarget } from '../../model/saving';
import { plural } from '../../model/wording';
import type { Scope } from '../../workspace/tree/scope';
import { api } from '../api';
import { Button } from '../controls/Button';
import { closeDialog, Dialog } from '../controls/Dialog';
import { Switch } from '../controls/Fields';
import { FailureBanner } from '../controls/Notices';
import { useCall } from '../hooks/use-call';
import { canPickFolder } from '../save/can-pick-folder';
import { pickedScope, treeOf, useStore } from '../state/store';
import { saveArchive } from './save-archive';
import { TargetFields } from './TargetFields';
import { nameAs, VarietyFields } from './VarietyFields';

interface Option {
  label: string;
  scope: SaveScope;
  /** The archive whose kind and name are suggested. */
  model: LayerView;
  /** Added to that name, so that the new file does not pass for the old. */
  suffix: string;
}

const largestOf = (layers: readonly LayerView[], size: 'entryCount' | 'editCount'): LayerView =>
  layers.toSorted((a, b) => b[size] - a[size])[0];

/** What the user has picked, filtered or opened in the tree, if that is not everything. */
function selectionOf(stack: number): { label: string; scope: Scope } | undefined {
  const { place } = useStore.getState();
  const tree = treeOf(stack);
  if (tree.picked.size > 0) return { label: plural(tree.picked.size, 'selected item'), scope: pickedScope(tree) };
  if (tree.filter.trim() !== '') return { label: "The filter's matches", scope: { filter: tree.filter } };
  if (place && 'file' in place.at)
    return { label: 'The selected file', scope: { folders: [], files: [place.at.file] } };
  return place && 'folder' in place.at && place.at.folder
    ? { label: `The folder ${place.at.folder}`, scope: place.at }
    : undefined;
}

function optionsFor(stack: number, savable: readonly LayerView[], whole: LayerView, only?: SaveScope): Option[] {
  const model = largestOf(savable, 'entryCount');
  if (only && 'withNeeds' in only)
    return [{ label: 'The file, with everything it needs', scope: only, model, suffix: '-part' }];
  if (only) return [{ label: 'The listed and ticked changes, as a patch', scope: only, model, suffix: '-patch' }];
  const editCount = savable.reduce((sum, layer) => sum + layer.editCount, 0);
  const selection = selectionOf(stack);
  const options: (Option | false | undefined)[] = [
    {
      label:
        savable.length > 1
          ? 'One whole archive'
          : `The whole of ${whole.label}${editCount > 0 ? ', with its edits' : ''}`,
      scope: { layer: whole.id },
      model: whole,
      suffix: whole.isNew ? '' : '-edited',
    },
    editCount > 0 && {
      label: `Only the changes (${plural(editCount, 'entry', 'entries')}), as a mod or patch`,
      scope: { edits: true },
      model: largestOf(savable, 'editCount'),
      suffix: '-patch',
    },
    savable.length > 1 && { label: 'The merged stack', scope: { merged: true }, model, suffix: '-merged' },
    selection && { label: selection.label, scope: { selected: selection.scope }, model, suffix: '-part' },
  ];
  return options.filter((option) => !!option);
}

export default function SaveDialog({ stack, only }: { stack: StackView; only?: SaveScope }): ReactElement {
  const savable = stack.layers.filter(({ canBeEdited, enabled }) => canBeEdited && enabled).reverse();
  const [index, setIndex] = useState(0);
  const [wholeId, setWholeId] = useState<number>();
  const whole =
    savable.find(({ id }) => id === wholeId) ?? savable.find(({ editCount }) => editCount > 0) ?? savable.at(0);
  const options = whole ? optionsFor(stack.id, savable, whole, only) : [];
  const option = options.at(index);
  const isWhole = option !== undefined && 'layer' in option.scope;
  const leftOut = isWhole ? stack.layers.filter((layer) => layer !== whole && layer.unsavedCount > 0) : [];
  return (
    <Dialog title="Save as a new archive" className="wide">
      <div className="dialog-form">
        {!option && <p>No archive is switched on.</p>}
        <label hidden={!option}>
          Contents
          <select value={index} onChange={({ target }) => setIndex(target.selectedIndex)}>
            {options.map(({ label }, at) => (
              <option key={at} value={at}>
                {label}
              </option>
            ))}
          </select>
        </label>
        {isWhole && savable.length > 1 && (
          <label>
            Archive
            <select value={whole?.id} onChange={({ target }) => setWholeId(Number(target.value))}>
              {savable.map(({ id, location, editCount }) => (
                <option key={id} value={id}>
                  {location}
                  {editCount > 0 && `, with ${plural(editCount, 'edit')}`}
                </option>
              ))}
            </select>
          </label>
        )}
        {leftOut.length > 0 && (
          <p>This leaves out the edits of {leftOut.map(({ name }) => name).join(', ')}. Build saves them all.</p>
        )}
        {option && <Choices key={`${index} ${whole?.id}`} stack={stack.id} option={option} />}
      </div>
    </Dialog>
  );
}

function Choices({ stack, option: { scope, model, suffix } }: { stack: number; option: Option }): ReactElement {
  const { value: all, failure: listFailure } = useCall(api.saving.varieties, null);
  const { value: usual, failure: kindFailure } = useCall(api.saving.varietyOf, model.id);
  const suited = useCall(api.saving.describe, 'layer' in scope ? undefined : { stack, scope });
  const [chosen, setChosen] = useState<{ name: string; variety: string }>();
  const [encrypt, setEncrypt] = useState(false);
  const [target, setTarget] = useState<PatchTarget>();
  const isPatch = 'edits' in scope || 'comparison' in scope;
  const hasDeletions = suited.value?.hasDeletions;
  const like = all?.find(({ id }) => id === usual);
  const failure = listFailure ?? kindFailure ?? suited.failure;
  if (failure) return <FailureBanner failure={failure} />;
  if (!all || !like || suited.pending) return <p className="muted">Finding the kinds of archive that fit…</p>;
  // A selection of files needs no database, though that is the largest archive.
  const holds = suited.value?.holds ?? like.holds;
  const own =
    like.holds === holds ? like : (all.find((other) => other.game === like.game && other.holds === holds) ?? like);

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
    void saveArchive(
      { stack, scope, ...choice, encrypt: encrypt && canEncrypt, target: variety.hasTarget ? target : undefined },
      intoFolder,
    );
  };
  return (
    <>
      <VarietyFields varieties={varieties} {...choice} onChange={setChosen} />
      {variety.hasTarget && <TargetFields target={target} onChange={setTarget} />}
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
