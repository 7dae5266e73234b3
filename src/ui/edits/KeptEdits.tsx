import { History } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { plural } from '../../model/wording';
import type { Offer } from '../../workers/api/edits';
import type { LayerView, StackView } from '../../workers/api/views';
import { api } from '../api';
import { Button } from '../controls/Button';
import { showError } from '../state/messages';
import { change } from '../state/stacks';
import { useStore } from '../state/store';

/** Looking for kept edits reads the file, which must not hold up its first rows. */
const LOOK_AFTER_MS = 400;

/** Has every change to the edits stored at once. */
export function keepEditsStored(): void {
  useStore.subscribe(({ stacks }, before) => {
    const hasEdits = [...stacks, ...before.stacks].some(({ layers }) => layers.some(({ editCount }) => editCount > 0));
    if (stacks !== before.stacks && hasEdits) api.edits.keep(null).catch(showError);
  });
}

/** Offers the unsaved edits of an earlier visit. */
export function KeptEdits({ stack }: { stack: StackView }): ReactNode {
  return stack.layers.map((layer) => layer.canBeEdited && <LayerOffer key={layer.id} layer={layer} />);
}

function LayerOffer({ layer: { id: layer, name } }: { layer: LayerView }): ReactNode {
  const [offer, setOffer] = useState<Offer>();
  useEffect(() => {
    // Without storage there is nothing to offer, and the first edit says so.
    const timer = setTimeout(() => api.edits.offer(layer).then(setOffer, () => {}), LOOK_AFTER_MS);
    return () => clearTimeout(timer);
  }, [layer]);
  if (!offer) return null;
  const when = new Date(offer.changedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <div className="banner warning kept-edits">
      <History aria-hidden />
      <p>
        {name} has unsaved edits to {plural(offer.count, 'entry', 'entries')}, from {when}.
      </p>
      <Button
        look="primary"
        onClick={() => change(api.edits.restore({ layer, id: offer.id }).finally(() => setOffer(undefined)))}
      >
        Restore
      </Button>
      <Button look="outlined" onClick={() => api.edits.discard(offer.id).then(() => setOffer(undefined), showError)}>
        Discard
      </Button>
    </div>
  );
}
