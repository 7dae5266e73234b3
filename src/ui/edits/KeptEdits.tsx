import './kept-edits.css';
import { TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { LayerView, StackView } from '../../library/page/views';
import type { Offer } from '../../workers/edit-storage/calls';
import { Button } from '../controls/Button';
import { Dialog, openDialog } from '../controls/Dialog';
import { lazy } from '../controls/lazy';
import { useStore } from '../state/store';
import { storeEdits, useStorageState } from './storing';
import { useOffers } from './use-offers';

const KeptSet = lazy(async () => ({ default: (await import('./KeptSet')).KeptSet }));

/** Among open files with the same content, prefers the one with the name that the edits were made under. */
function layerFor(offer: Offer, layers: readonly LayerView[]): LayerView | undefined {
  const fitting = layers.filter(({ id }) => offer.layers.includes(id));
  return fitting.find(({ name }) => name === offer.name) ?? fitting[0];
}

/** The archives of one mod are offered together. A second set of one archive is from another visit, and is offered apart. */
function KeptMods({ offers }: { offers: Offer[] }): ReactNode {
  const groups: Offer[][] = [];
  for (const offer of offers) {
    const group = groups.find((others) =>
      others.every(
        ({ mod, name }) => mod?.name === offer.mod?.name && mod?.game === offer.mod?.game && name !== offer.name,
      ),
    );
    if (group) group.push(offer);
    else groups.push([offer]);
  }
  return groups.map(([offer, ...others]) => <KeptSet key={offer.id} offer={offer} others={others} />);
}

/** Offers the unsaved edits of earlier visits to a stack's archives, and tells of edits that are not kept. */
export function KeptEdits({ stack }: { stack: StackView }): ReactElement {
  const offers = useOffers() ?? [];
  const unkept = useStorageState((state) => state.unkept);
  return (
    <div className="kept-sets">
      {unkept.map(({ layer, message }) => (
        <div key={layer} role="alert" className="banner failure kept-edits">
          <TriangleAlert aria-hidden />
          <p>{message}. Save before you close the archive or the page.</p>
          <span>
            <Button look="outlined" onClick={() => storeEdits({ again: true })}>
              Try again
            </Button>
            <Button look="outlined" onClick={showKeptEdits}>
              All kept edits…
            </Button>
          </span>
        </div>
      ))}
      {offers.map((offer) => {
        const layer = layerFor(offer, stack.layers);
        return layer && <KeptSet key={offer.id} offer={offer} layer={layer} />;
      })}
      <KeptMods offers={offers.filter(({ mod }) => mod && [stack.game, stack.family].includes(mod.game))} />
    </div>
  );
}

/** Every kept set. `otherwise` is shown if there is none. */
export function AllKeptEdits({ otherwise }: { otherwise?: ReactNode }): ReactNode {
  const offers = useOffers();
  const layers = useStore(({ stacks }) => stacks).flatMap((stack) => stack.layers);
  if (!offers?.length) return offers && otherwise;
  return (
    <section className="all-kept-sets" aria-label="Kept edits">
      <KeptMods offers={offers.filter(({ mod }) => mod)} />
      {offers.map((offer) => !offer.mod && <KeptSet key={offer.id} offer={offer} layer={layerFor(offer, layers)} />)}
    </section>
  );
}

export function showKeptEdits(): void {
  openDialog(
    <Dialog title="Kept edits" className="wide">
      <AllKeptEdits otherwise={<p className="muted">No edits are kept, beside those of the open archives.</p>} />
    </Dialog>,
  );
}
