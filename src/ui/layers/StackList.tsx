import './layers.css';
import { ChevronDown, ChevronRight, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { LOOSE_GAME } from '../../archives/loose';
import type { StackView } from '../../library/page/views';
import { plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { lazy } from '../controls/lazy';
import { showStack } from '../state/stacks';
import { useStore } from '../state/store';
import { closeLayers } from './closing';
import { Layers } from './LayerGroups';
import { UnopenedRow } from './UnopenedRow';

const ModBar = lazy(() => import('./ModBar'));

/** The first stack is in view already, and scrolling to it would force a layout before the first rows are shown. */
function bringIntoView(item: HTMLElement | null): void {
  if (item?.previousElementSibling) item.scrollIntoView({ block: 'nearest' });
}

/** Every open stack; the one that is shown lists its layers, the winning one on top. */
export function StackList({ shown }: { shown: StackView }): ReactElement {
  const stacks = useStore((state) => state.stacks);
  return (
    <>
      <ul className="stacks" aria-label="Stacks">
        {stacks.map((stack) => {
          const isShown = stack.id === shown.id;
          const Chevron = isShown ? ChevronDown : ChevronRight;
          const { layers, label } = stack;
          const counted =
            stack.game === LOOSE_GAME ? plural(stack.fileCount, 'file') : plural(layers.length, 'archive');
          const contents = layers.length === 1 ? layers[0].name : counted;
          return (
            <li key={stack.id} ref={isShown ? bringIntoView : undefined}>
              <div className="stack-head">
                <button type="button" aria-expanded={isShown} onClick={() => showStack(stack.id)}>
                  <Chevron aria-hidden />
                  <strong>{label}</strong>
                  <span className="muted clipped">{isShown ? layers.length > 1 && 'upper layers win' : contents}</span>
                </button>
                {(!isShown || layers.length > 1) && (
                  <Button
                    icon={X}
                    label={`Close ${label}: ${contents}`}
                    onClick={() => closeLayers(layers, () => api.stacks.closeStack(stack.id))}
                  />
                )}
              </div>
              {isShown && (
                <ul aria-label="Layers">
                  <Layers stack={stack} />
                  {stack.unopened.map((archive) => (
                    <UnopenedRow key={archive.path} stack={stack.id} {...archive} />
                  ))}
                </ul>
              )}
            </li>
          );
        })}
      </ul>
      {shown.game !== LOOSE_GAME && (
        <div className="mod-bar">
          <ModBar stack={shown} />
        </div>
      )}
    </>
  );
}
