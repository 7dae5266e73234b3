import { History } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { LayerView } from '../../library/page/views';
import { formatSize, plural } from '../../model/wording';
import type { Offer } from '../../workers/edit-storage/calls';
import { api } from '../api';
import { Button } from '../controls/Button';
import { pickAndOpen } from '../opening/picking';
import { downloadSink } from '../save/download';
import { fill } from '../save/sink';
import { runJob } from '../state/jobs';
import { notify, showError, showFailure } from '../state/messages';
import { applyChange } from '../state/stacks';
import { storeEdits } from './storing';
import { refreshOffers } from './use-offers';

const entries = (count: number): string => plural(count, 'entry', 'entries');

async function restore(ids: string[], layer?: number): Promise<void> {
  let [count, leftCount] = [0, 0];
  for (const id of ids) {
    const restored = await runJob('Restoring', (options) => api.kept.restore({ id, layer }, options));
    if (!restored) return;
    await applyChange(restored);
    count += restored.count;
    leftCount += restored.leftCount;
  }
  if (leftCount > 0) {
    showFailure(
      `Restored edits to ${entries(count)}. Those to ${entries(leftCount)} conflict with what the archive holds now, so the set is still kept.`,
    );
  } else notify(count > 0 ? `Restored edits to ${entries(count)}` : 'This file holds all of those edits already');
}

async function download(id: string, archive: string): Promise<void> {
  const name = `${archive} edits.zip`;
  const listedCount = await runJob('Downloading', (options) =>
    fill(name, downloadSink(name), (onPiece) => api.kept.download(id, { ...options, onPiece })),
  );
  if (listedCount)
    notify(
      `The ZIP's report names ${plural(listedCount, 'edit')} that no file can hold, such as renames and deletions`,
    );
}

async function discard(ids: string[]): Promise<void> {
  for (const id of ids) await api.kept.discard(id).catch(showError);
  // There may be room now for what did not fit.
  await storeEdits();
}

/** One set of kept edits. `layer` is the open archive that it would be restored to, and `others` are the further sets of its mod. */
export function KeptSet({
  offer,
  layer,
  others = [],
}: {
  offer: Offer;
  layer?: LayerView;
  others?: Offer[];
}): ReactElement {
  const { id, isNew, isInOtherTab } = offer;
  const ids = [id, ...others.map((other) => other.id)];
  const count = others.reduce((sum, other) => sum + other.count, offer.count);
  const [state, setState] = useState<'offered' | 'asking' | 'busy'>('offered');
  const run = async (work: Promise<void>): Promise<void> => {
    setState('busy');
    await work;
    setState('offered');
    refreshOffers();
  };
  const name =
    (offer.mod && `The mod ${offer.mod.name}`) ??
    offer.name ??
    layer?.name ??
    `An archive of ${formatSize(offer.size)}`;
  // The seconds tell apart two sets of one archive that were made within a minute.
  const when = new Date(offer.changedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
  const canRestore = layer !== undefined || isNew;
  return (
    <div className="banner warning kept-edits">
      <History aria-hidden />
      <p>
        {name} has unsaved edits to {entries(count)}, from {when}.
        {layer && offer.savedLayers.includes(layer.id) && ' This file was saved from it: Restore adds what came later.'}
        {isInOtherTab && ' They are open in another tab.'}
        {state === 'asking' && <strong> Discard them? This cannot be undone.</strong>}
      </p>
      {!isInOtherTab && state === 'asking' && (
        <span key="asking" onKeyDown={({ key }) => key === 'Escape' && setState('offered')}>
          <Button look="outlined" onClick={() => run(discard(ids))}>
            Discard for good
          </Button>
          <Button look="primary" autoFocus onClick={() => setState('offered')}>
            Keep them
          </Button>
        </span>
      )}
      {!isInOtherTab && state !== 'asking' && (
        <span>
          <Button
            look="primary"
            disabled={state === 'busy'}
            onClick={() => (canRestore ? run(restore(ids, layer?.id)) : pickAndOpen())}
          >
            {canRestore ? 'Restore' : 'Open the archive…'}
          </Button>
          {!canRestore && (
            <Button look="outlined" disabled={state === 'busy'} onClick={() => run(download(id, name))}>
              Export as ZIP
            </Button>
          )}
          <Button look="outlined" disabled={state === 'busy'} onClick={() => setState('asking')}>
            Discard
          </Button>
        </span>
      )}
    </div>
  );
}
