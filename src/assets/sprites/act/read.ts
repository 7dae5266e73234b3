import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { unsupported } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { checkLimit, MiB } from '../../../bytes/limits';
import { decodeText } from '../../../codecs/text';
import type { SpriteLayer } from '../../../model/shapes/animation';
import { expectSignature } from '../../common/checks';

/** The first version with each feature. */
const Version = {
  oldest: 0x100,
  transforms: 0x200,
  events: 0x201,
  intervals: 0x202,
  anchors: 0x203,
  twoScales: 0x204,
  sizes: 0x205,
  fractions: 0x206,
} as const;
const HEADER_PADDING = 10;
const FRAME_PADDING = 32;
const SMALLEST_LAYER = 16;
const ANCHOR = new Layout('an anchor', { unused: 4, x: 'i32', y: 'i32', kind: 4 });
const EVENT_SIZE = 40;
const MILLISECONDS_PER_INTERVAL = 25;
const USUAL_DURATION = 150;
/** Each layer becomes an object. The games' largest files are about a tenth of this. */
const MAX_SIZE = 32 * MiB;

export interface StoredLayer extends SpriteLayer {
  /** Which of the sprite's two lists `image` counts in. */
  trueColour: boolean;
}

export interface StoredClip {
  /** `anchor` is where a head and a body meet. */
  frames: { layers: StoredLayer[]; event?: string; anchor?: { x: number; y: number } }[];
  frameDuration: number;
}

/** The clips in stored order: eight directions of one action, then of the next. */
export function readAct(bytes: Bytes): StoredClip[] {
  expectSignature(bytes, 'an ACT animation', 'AC');
  checkLimit('the size of the animation', bytes.length, MAX_SIZE);
  const cursor = new Cursor(bytes, 'the animation', 2);
  const version = cursor.u16();
  if (version < Version.oldest || version > Version.fractions) {
    throw unsupported(`ACT version ${version >> 8}.${version & 0xff} is not supported, only 1.0 to 2.6`);
  }
  const list = <Item>(items: string, leastSize: number, read: () => Item): Item[] => {
    const count = cursor.u32();
    cursor.expectRoomFor(count, leastSize, items);
    return Array.from({ length: count }, read);
  };
  const readFrame = (): Omit<StoredClip['frames'][number], 'event'> & { event: number } => {
    cursor.skip(FRAME_PADDING);
    const layers = list('layers', SMALLEST_LAYER, () => readLayer(cursor, version));
    const event = version >= Version.transforms ? cursor.i32() : -1;
    const [anchor] =
      version >= Version.anchors ? list('anchors', ANCHOR.size, () => ANCHOR.read(cursor.bytes(ANCHOR.size))) : [];
    return { layers, event, anchor: anchor && { x: anchor.x, y: anchor.y } };
  };
  const readEvent = (): string => decodeText(cursor.bytes(EVENT_SIZE), 'euc-kr').split('\0')[0];

  const count = cursor.u16();
  cursor.skip(HEADER_PADDING);
  const clips = Array.from({ length: count }, () => list('frames', FRAME_PADDING, readFrame));
  const events = version >= Version.events ? list('events', EVENT_SIZE, readEvent) : [];
  return clips.map((frames) => {
    const duration = version >= Version.intervals ? cursor.f32() * MILLISECONDS_PER_INTERVAL : 0;
    return {
      frames: frames.map(({ event, ...frame }) => ({ ...frame, event: events[event] })),
      frameDuration: duration > 0 && Number.isFinite(duration) ? duration : USUAL_DURATION,
    };
  });
}

function readLayer(cursor: Cursor, version: number): StoredLayer {
  const x = version >= Version.fractions ? cursor.f32() : cursor.i32();
  const y = version >= Version.fractions ? cursor.f32() : cursor.i32();
  const image = cursor.i32();
  const side = cursor.u32() ? -1 : 1;
  if (version < Version.transforms) {
    return { image, x, y, scaleX: side, scaleY: 1, degrees: 0, tint: [255, 255, 255, 255], trueColour: false };
  }
  const tint = [cursor.u8(), cursor.u8(), cursor.u8(), cursor.u8()] as const;
  const scale = cursor.f32();
  const scaleY = version >= Version.twoScales ? cursor.f32() : scale;
  const degrees = cursor.i32();
  const trueColour = cursor.i32() === 1;
  // The stored width and height are often wrong.
  if (version >= Version.sizes) cursor.skip(8);
  return { image, x, y, scaleX: scale * side, scaleY, degrees, tint, trueColour };
}
