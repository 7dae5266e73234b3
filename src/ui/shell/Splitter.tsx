import type { ReactElement } from 'react';

const MIN_WIDTH = 220;
const MAX_WIDTH = 800;
const KEY_STEPS: Record<string, number | undefined> = { ArrowLeft: -24, ArrowRight: 24 };

export function Splitter({ width, onResize }: { width: number; onResize(width: number): void }): ReactElement {
  const resize = (wanted: number): void => onResize(Math.max(MIN_WIDTH, Math.min(MAX_WIDTH, wanted)));
  return (
    <div
      role="separator"
      className="splitter"
      aria-label="Width of the sidebar"
      aria-orientation="vertical"
      aria-valuenow={width}
      aria-valuemin={MIN_WIDTH}
      aria-valuemax={MAX_WIDTH}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) =>
        currentTarget.hasPointerCapture(pointerId) && resize(clientX)
      }
      onKeyDown={({ key }) => resize(width + (KEY_STEPS[key] ?? 0))}
    />
  );
}
