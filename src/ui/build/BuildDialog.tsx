import './build.css';
import { type ReactElement, type ReactNode, useState } from 'react';
import { type Failure, invalid, toFailure } from '../../bytes/errors';
import type { PlanView } from '../../library/page/mods';
import { asSentence, plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { closeDialog, Dialog } from '../controls/Dialog';
import { FailureBanner } from '../controls/Notices';
import { useCall } from '../hooks/use-call';
import { canPickFolder } from '../save/can-pick-folder';
import { pickFolder } from '../save/folder-writer';
import { fileAt } from '../save/placed-files';
import { applyChange } from '../state/stacks';
import { useStore } from '../state/store';
import { BuildCheck } from './BuildCheck';
import { buildMod, downloadNameOf } from './build';

/** The places at which a folder has a file already. An open archive is refused, since its edits still read from it. */
async function takenPlaces(folder: FileSystemDirectoryHandle, { parts }: PlanView): Promise<string[]> {
  const open = useStore.getState().stacks.flatMap(({ layers }) => layers);
  const taken: string[] = [];
  for (const { place } of parts) {
    const file = await fileAt(folder, place);
    if (!file) continue;
    if (open.some(({ size, modifiedAt }) => size === file.size && modifiedAt === file.lastModified))
      throw invalid(`${place} in that folder is open here, and is never written over. Choose another folder`);
    taken.push(place);
  }
  return taken;
}

export default function BuildDialog({ stack }: { stack: number }): ReactNode {
  const plan = useCall(api.mods.plan, stack).value;
  const [typedName, setTypedName] = useState<string>();
  const [failure, setFailure] = useState<Failure>();
  const [replacing, setReplacing] = useState<{ folder: FileSystemDirectoryHandle; places: string[] }>();
  if (!plan) return null;
  if (plan.parts.length === 0)
    return (
      <Dialog title="Build">
        <p className="dialog-form">There are no edits to build.</p>
      </Dialog>
    );

  const attempt = (work: () => Promise<unknown>): void =>
    void work().then(
      () => setFailure(undefined),
      (error) => setFailure(toFailure(error).kind === 'cancelled' ? undefined : toFailure(error)),
    );
  /** Gives the plan under the typed name. */
  const rename = async (to = typedName): Promise<PlanView> => {
    const { targetMod } = useStore.getState().stacks.find(({ id }) => id === stack) ?? {};
    if (to !== undefined) await applyChange(await api.mods.rename({ stack, mod: targetMod ?? plan.name, to }));
    return api.mods.plan(stack);
  };
  const start = async (folder?: FileSystemDirectoryHandle): Promise<void> => {
    const named = await rename();
    const places = folder && folder !== replacing?.folder ? await takenPlaces(folder, named) : [];
    if (folder && places.length > 0) return setReplacing({ folder, places });
    closeDialog();
    void buildMod(stack, named, folder);
  };
  return (
    <Dialog title={`Build ${plan.name}`} className="wide">
      <form
        className="dialog-form"
        onSubmit={(event) => {
          event.preventDefault();
          attempt(() => start(replacing?.folder));
        }}
      >
        {plan.isNew && (
          <label>
            Name of the mod
            <input
              type="text"
              value={typedName ?? plan.name}
              spellCheck={false}
              autoComplete="off"
              onChange={({ target }) => {
                setTypedName(target.value);
                setReplacing(undefined);
                attempt(() => rename(target.value));
              }}
            />
          </label>
        )}
        <Parts plan={plan} />
        <BuildCheck stack={stack} scope={plan.parts.some(({ editCount }) => editCount > 0) ? 'edits' : 'mod'} />
        {failure && <FailureBanner failure={failure} />}
        {replacing && <p role="alert">That folder has {replacing.places.join(', ')} already.</p>}
        <p className="muted">
          The open files stay as they are. No game has loaded Rummage's archives yet, so keep your originals.
        </p>
        <footer>
          {canPickFolder() && (
            <Button look="outlined" onClick={() => attempt(() => pickFolder().then(start))}>
              Build into a folder…
            </Button>
          )}
          <Button type="submit" look="primary" autoFocus>
            {replacing ? 'Replace' : downloadNameOf(plan).endsWith('.zip') ? 'Build as a ZIP' : 'Build and download'}
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

function Parts({ plan: { parts } }: { plan: PlanView }): ReactElement {
  return (
    <>
      <ul className="build-parts" aria-label="Archives to build">
        {parts.map(({ place, editCount }) => (
          <li key={place}>
            <span className="clipped">{place}</span>
            <span className="muted">{editCount > 0 && plural(editCount, 'edit')}</span>
          </li>
        ))}
      </ul>
      {parts.flatMap(({ place, notes }) => notes.map((note) => <p key={place + note}>{asSentence(note)}</p>))}
      {parts.some(({ isOutside }) => isOutside) && (
        <p>
          {parts.flatMap(({ isOutside, place }) => (isOutside ? place.split('/').at(-1) : [])).join(', ')} changed
          outside the mod, and will be built whole. A mod cannot delete or rename the files below it.
        </p>
      )}
    </>
  );
}
