import { type CSSProperties, type ReactElement, type ReactNode, useRef, useState } from 'react';
import { create } from 'zustand';
import type { Bitmap, Size } from '../../model/shapes/picture';
import { plural } from '../../model/wording';
import { SIDES, type SideName } from '../../workspace/diff/change';
import type { PictureChanges } from '../../workspace/diff/pixels';
import { api } from '../api';
import { Choice } from '../controls/Fields';
import { useCall } from '../hooks/use-call';
import { useSize } from '../hooks/use-size';
import { BitmapCanvas } from '../media/BitmapCanvas';
import { type AspectProps, Unanswered } from './aspect';

const LAYOUTS = [
  { value: 'beside', label: 'Side by side' },
  { value: 'overlaid', label: 'Overlaid' },
  { value: 'difference', label: 'Changed pixels' },
] as const;
const ZOOMS = [
  { value: 'fit', label: 'Fit' },
  ...[1, 2, 4, 8].map((zoom) => ({ value: `${zoom}`, label: `${zoom * 100}%` })),
];
const MAX_FITTING_ZOOM = 8;
/** The space that is kept free around each picture, including its caption. */
const MARGIN: Size = { width: 32, height: 64 };

/** These choices are kept from one picture to the next. */
const useLook = create<{ layout: (typeof LAYOUTS)[number]['value']; zoom: string; blend: number }>(() => ({
  layout: 'beside',
  zoom: 'fit',
  blend: 50,
}));

export function PictureDiff({ address }: AspectProps): ReactElement {
  const [frame, setFrame] = useState<number>();
  const { value, failure } = useCall(api.diff.pictures, { ...address, frame });
  return value ? <Pictures changes={value} onFrame={setFrame} /> : <Unanswered failure={failure} />;
}

function Pictures({ changes, onFrame }: { changes: PictureChanges; onFrame(frame: number): void }): ReactElement {
  const { frameCount, changedFrames, frame, bitmaps, storage, difference, changedPixels } = changes;
  const look = useLook();
  const present = SIDES.filter((side) => bitmaps[side]);
  const layout = present.length < 2 ? 'beside' : look.layout;
  const stage = useRef<HTMLDivElement>(null);
  const room = useSize(stage);
  const across = layout === 'beside' ? Math.max(1, present.length) : 1;
  const fitting = Math.min(
    (room.width / across - MARGIN.width) / difference.width,
    (room.height - MARGIN.height) / difference.height,
    MAX_FITTING_ZOOM,
  );
  const zoom = look.zoom === 'fit' ? Math.max(0, fitting < 1 ? fitting : Math.floor(fitting)) : Number(look.zoom);

  const sized = ({ width, height }: Size): CSSProperties => ({ width: width * zoom, height: height * zoom });
  const canvas = (label: string, bitmap: Bitmap | undefined, opacity = 1): ReactNode =>
    bitmap && (
      <BitmapCanvas
        bitmap={bitmap}
        role="img"
        aria-label={label}
        style={{ ...sized(bitmap), opacity, imageRendering: zoom >= 1 ? 'pixelated' : 'auto' }}
      />
    );
  const figure = (caption: string, content: ReactNode, key?: string): ReactElement => (
    <figure key={key}>
      <div className="diff-canvases" style={sized(difference)}>
        <div>{content}</div>
      </div>
      <figcaption className="muted">{caption}</figcaption>
    </figure>
  );
  const nameOf = (side: SideName): string => (side === 'before' ? 'Old' : 'New');
  const changed = new Set(changedFrames);
  const frames = Array.from({ length: frameCount }, (_, index) => ({
    value: `${index}`,
    label: `${index + 1}${changed.has(index) ? ' (differs)' : ''}`,
  }));

  return (
    <>
      <div className="toolbar">
        {present.length > 1 && (
          <Choice label="Show" value={layout} choices={LAYOUTS} onChange={(layout) => useLook.setState({ layout })} />
        )}
        <Choice label="Zoom" value={look.zoom} choices={ZOOMS} onChange={(zoom) => useLook.setState({ zoom })} />
        {frameCount > 1 && (
          <Choice label="Frame" value={`${frame}`} choices={frames} onChange={(value) => onFrame(Number(value))} />
        )}
        {layout === 'overlaid' && (
          <input
            type="range"
            aria-label="From old to new"
            value={look.blend}
            onChange={({ target }) => useLook.setState({ blend: target.valueAsNumber })}
          />
        )}
        <span className="spacer" />
        {present.length > 1 && (
          <span className="muted">
            {changedPixels === 0 ? 'No pixel differs' : plural(changedPixels, 'pixel differs', 'pixels differ')}
          </span>
        )}
      </div>
      <div ref={stage} className="diff-pictures" role="group" aria-label="Pictures" tabIndex={0}>
        {layout === 'beside' &&
          present.map((side) =>
            figure(
              `${nameOf(side)}: ${bitmaps[side]?.width} × ${bitmaps[side]?.height}, ${storage[side]}`,
              canvas(nameOf(side), bitmaps[side]),
              side,
            ),
          )}
        {layout === 'overlaid' &&
          figure(
            `${100 - look.blend}% old, ${look.blend}% new`,
            <>
              {canvas('Old', bitmaps.before, 1 - look.blend / 100)}
              {canvas('New', bitmaps.after, look.blend / 100)}
            </>,
          )}
        {layout === 'difference' && figure('Pixels that differ are pink', canvas('Changed pixels', difference))}
      </div>
    </>
  );
}
