import './tabs.css';
import { type ReactElement, type ReactNode, useMemo } from 'react';
import { lazy } from '../controls/lazy';
import { PaneContext } from '../hooks/use-shortcut';
import { type Place, useStore } from '../state/store';
import { switchPane, useTabs } from '../state/tabs';
import { PlaceView } from '../subject/PlaceView';

const TabStrip = lazy(() => import('./TabStrip'));

/** The middle of the page: the tabs once one is kept, and one pane or two. */
export function Panes(): ReactNode {
  const place = useStore((state) => state.place);
  const { kept, beside, activeSide } = useTabs();
  if (!place) return null;
  const places = beside ? [beside].toSpliced(activeSide, 0, place) : [place];
  return (
    <>
      {(kept.length > 0 || beside) && <TabStrip shown={place} />}
      <div className={beside ? 'panes split' : 'panes'}>
        {places.map((shown, side) => (
          <Pane key={side} place={shown} side={side} isActive={side === activeSide} />
        ))}
      </div>
    </>
  );
}

/** A pane becomes the active one before a click or a key reaches it, so every command acts on what the user is in. */
function Pane({ place, side, isActive }: { place: Place; side: number; isActive: boolean }): ReactElement {
  const context = useMemo(() => ({ side, isActive }), [side, isActive]);
  const activate = (): unknown => useTabs.getState().activeSide === side || switchPane();
  return (
    <div className={isActive ? 'pane active' : 'pane'} onPointerDownCapture={activate} onFocusCapture={activate}>
      <PaneContext value={context}>
        <PlaceView place={place} />
      </PaneContext>
    </div>
  );
}
