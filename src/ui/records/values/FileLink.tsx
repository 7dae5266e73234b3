import { type ReactElement, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import type { LinkedFile } from '../../../workspace/links/meaning';
import { goToFile } from '../../state/navigation';
import { LinkPreview } from './LinkPreview';

/** A pointer that only passes over a link brings up nothing. */
const PREVIEW_AFTER_MS = 300;

interface Props {
  target: LinkedFile;
  /** -1 inside a grid, which has keys of its own. */
  tabIndex?: number;
  onFollow?(): void;
  children: ReactNode;
}

export function FileLink({ target, tabIndex, onFollow, children }: Props): ReactElement {
  const id = useId();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const [anchor, setAnchor] = useState<HTMLElement>();
  const hide = (): void => {
    clearTimeout(timer.current);
    setAnchor(undefined);
  };
  const showSoon = ({ currentTarget }: { currentTarget: HTMLElement }): void => {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setAnchor(currentTarget), PREVIEW_AFTER_MS);
  };
  useEffect(() => () => clearTimeout(timer.current), []);

  return (
    <>
      <button
        type="button"
        role="link"
        className="link record-link"
        tabIndex={tabIndex}
        aria-describedby={anchor && id}
        onPointerEnter={showSoon}
        onFocus={showSoon}
        onPointerLeave={hide}
        onBlur={hide}
        onKeyDown={({ key }) => key === 'Escape' && hide()}
        onClick={({ shiftKey }) => {
          // With Shift, a click extends a selection.
          if (shiftKey) return;
          hide();
          onFollow?.();
          goToFile(target.file, { tab: 'record' });
        }}
      >
        {children}
      </button>
      {anchor && <LinkPreview id={id} target={target} anchor={anchor} />}
    </>
  );
}
