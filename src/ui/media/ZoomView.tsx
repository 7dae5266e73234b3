import { Maximize, ZoomIn, ZoomOut } from 'lucide-react';
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactElement,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { Bitmap, Size } from '../../model/shapes/picture';
import { Button } from '../controls/Button';
import { Choice } from '../controls/Fields';
import { useSize } from '../hooks/use-size';
import { BitmapCanvas } from './BitmapCanvas';
import { isLarge, samplePart, visiblePart } from './large-pictures';
import { type Backdrop, usePreference } from './preferences';

const ZOOMS = [1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 3, 1 / 2, 2 / 3, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const MARGIN = 16;
/** A small picture is enlarged by whole steps, up to about this size. */
const COMFORTABLE_SIDE = 512;
const PAN_STEP = 48;
/** A touchpad sends many small turns, which add up to one step. */
const WHEEL_STEP = 40;
const BACKDROPS: { value: Backdrop; label: string }[] = [
  { value: 'checkerboard', label: 'Checkerboard' },
  { value: 'black', label: 'Black' },
  { value: 'white', label: 'White' },
];

export interface Point {
  x: number;
  y: number;
}

/** The picture's centre is `x` and `y` from the area's. */
interface View extends Point {
  zoom: number;
}

interface Props {
  bitmap: Bitmap;
  /** Changes the pixels that are drawn. */
  recolour?(drawn: Bitmap): Bitmap;
  /** What Fit makes room for, where the bitmap is one of several. */
  extent?: Size;
  label: string;
  /** For the bar below: about the picture, and about the pixel under the pointer. */
  facts: ReactNode;
  describePixel(pixel: Point): ReactNode;
  onKey?(key: string): boolean;
  /** Laid over a corner. */
  children?: ReactNode;
}

function fittingZoom(room: Size, { width, height }: Size): number {
  const fitting = Math.min((room.width - 2 * MARGIN) / width, (room.height - 2 * MARGIN) / height);
  if (fitting < 1) return Math.max(fitting, Number.EPSILON);
  return Math.max(1, Math.floor(Math.min(fitting, COMFORTABLE_SIDE / Math.max(width, height), Math.max(...ZOOMS))));
}

/** A bitmap to zoom and pan, with crisp pixels. */
export function ZoomView({
  bitmap,
  recolour,
  extent = bitmap,
  label,
  facts,
  describePixel,
  onKey,
  children,
}: Props): ReactElement {
  const area = useRef<HTMLDivElement>(null);
  const room = useSize(area);
  const [chosenView, setView] = useState<View>();
  const [pointer, setPointer] = useState<Point>();
  const [backdrop, setBackdrop] = usePreference('backdrop');
  const view = chosenView ?? { zoom: fittingZoom(room, extent), x: 0, y: 0 };
  const [width, height] = [bitmap.width * view.zoom, bitmap.height * view.zoom];
  const left = Math.round(room.width / 2 + view.x - width / 2);
  const top = Math.round(room.height / 2 + view.y - height / 2);

  const whole = { left: 0, top: 0, width: bitmap.width, height: bitmap.height, step: 1 };
  const part = isLarge(bitmap) ? visiblePart(bitmap, room, left, top, view.zoom, devicePixelRatio) : whole;
  const { left: partLeft, top: partTop, width: partWidth, height: partHeight, step } = part;
  const drawn = useMemo(() => {
    const inSight = isLarge(bitmap)
      ? samplePart(bitmap, { left: partLeft, top: partTop, width: partWidth, height: partHeight, step })
      : bitmap;
    return recolour?.(inSight) ?? inSight;
  }, [bitmap, recolour, partLeft, partTop, partWidth, partHeight, step]);

  /** Some of the picture always stays in sight. */
  const moveTo = ({ zoom, x, y }: View): void => {
    const within = (offset: number, side: number, roomSide: number): number => {
      const reach = Math.max(0, (side * zoom + roomSide) / 2 - PAN_STEP);
      return Math.max(-reach, Math.min(reach, offset));
    };
    setView({ zoom, x: within(x, extent.width, room.width), y: within(y, extent.height, room.height) });
  };
  const pan = (x: number, y: number): void => moveTo({ ...view, x: view.x + x, y: view.y + y });
  const zoomTo = (zoom = view.zoom, around: Point = { x: room.width / 2, y: room.height / 2 }): void => {
    const [x, y, factor] = [around.x - room.width / 2, around.y - room.height / 2, zoom / view.zoom];
    moveTo({ zoom, x: x + (view.x - x) * factor, y: y + (view.y - y) * factor });
  };
  const closer = ZOOMS.find((zoom) => zoom > view.zoom);
  const further = ZOOMS.findLast((zoom) => zoom < view.zoom);

  const pointOf = ({ clientX, clientY }: MouseEvent | PointerEvent): Point => {
    const corner = (area.current as HTMLElement).getBoundingClientRect();
    return { x: clientX - corner.left, y: clientY - corner.top };
  };
  const turned = useRef(0);
  const onWheel = useEffectEvent((event: WheelEvent) => {
    event.preventDefault();
    turned.current += event.deltaY;
    if (Math.abs(turned.current) < WHEEL_STEP) return;
    zoomTo(turned.current < 0 ? closer : further, pointOf(event));
    turned.current = 0;
  });
  // React's own wheel listener is passive, and could not keep a pinch from zooming the page.
  useEffect(() => {
    const element = area.current;
    const listener = (event: WheelEvent): void => onWheel(event);
    element?.addEventListener('wheel', listener, { passive: false });
    return () => element?.removeEventListener('wheel', listener);
  }, []);

  const keys: Record<string, (() => void) | undefined> = {
    '+': () => zoomTo(closer),
    '=': () => zoomTo(closer),
    '-': () => zoomTo(further),
    '0': () => setView(undefined),
    '1': () => zoomTo(1),
    ArrowLeft: () => pan(PAN_STEP, 0),
    ArrowRight: () => pan(-PAN_STEP, 0),
    ArrowUp: () => pan(0, PAN_STEP),
    ArrowDown: () => pan(0, -PAN_STEP),
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    keys[event.key]?.();
    if (keys[event.key] || onKey?.(event.key)) event.preventDefault();
  };
  const onPointerMove = (event: PointerEvent): void => {
    const point = pointOf(event);
    if (pointer && event.currentTarget.hasPointerCapture(event.pointerId))
      pan(point.x - pointer.x, point.y - pointer.y);
    setPointer(point);
  };

  const pixel = pointer && {
    x: Math.floor((pointer.x - left) / view.zoom),
    y: Math.floor((pointer.y - top) / view.zoom),
  };
  const isOnPicture = pixel && pixel.x >= 0 && pixel.y >= 0 && pixel.x < bitmap.width && pixel.y < bitmap.height;
  return (
    <>
      <div
        ref={area}
        role="group"
        aria-label="Zoom and pan"
        tabIndex={0}
        className="zoom-view"
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setPointer(pointOf(event));
        }}
        onPointerMove={onPointerMove}
        onPointerLeave={() => setPointer(undefined)}
        onDoubleClick={() => setView(undefined)}
      >
        <BitmapCanvas
          bitmap={drawn}
          role="img"
          aria-label={label}
          className={`backdrop-${backdrop} ${view.zoom >= 1 ? 'crisp' : ''}`}
          style={{
            left: left + partLeft * view.zoom,
            top: top + partTop * view.zoom,
            width: partWidth * view.zoom,
            height: partHeight * view.zoom,
          }}
        />
        {children}
      </div>
      <div className="toolbar zoom-bar">
        <span className="muted figures">{facts}</span>
        <span className="pixel figures clipped">{isOnPicture && describePixel(pixel)}</span>
        <Choice label="Behind" value={backdrop} choices={BACKDROPS} onChange={setBackdrop} />
        <span className="button-group">
          <Button icon={ZoomOut} label="Zoom out" disabled={!further} onClick={() => zoomTo(further)} />
          <Button className="zoom figures" title="Actual size" onClick={() => zoomTo(1)}>
            {Math.round(view.zoom * 100)}%
          </Button>
          <Button icon={ZoomIn} label="Zoom in" disabled={!closer} onClick={() => zoomTo(closer)} />
          <Button icon={Maximize} label="Fit" onClick={() => setView(undefined)} />
        </span>
      </div>
    </>
  );
}
