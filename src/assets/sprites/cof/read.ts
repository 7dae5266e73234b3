import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { FRAME_DURATION } from '../indexed/diablo-2';

const HEADER = new Layout('the COF header', {
  layerCount: 'u8',
  frameCount: 'u8',
  directionCount: 'u8',
  version: 'u8',
  bounds: 20,
  speed: 'u16',
  unused: 2,
});
const LAYER = new Layout('a layer', {
  part: 'u8',
  castsShadow: 'u8',
  isSelectable: 'u8',
  isTranslucent: 'u8',
  blend: 'u8',
  weapon: 4,
});
/** At this speed an animation shows each of the game's frames. */
const FULL_SPEED = 256;

/** The code of each part in file names, and what it is. */
const PARTS = [
  ['HD', 'Head'],
  ['TR', 'Torso'],
  ['LG', 'Legs'],
  ['RA', 'Right arm'],
  ['LA', 'Left arm'],
  ['RH', 'Right hand'],
  ['LH', 'Left hand'],
  ['SH', 'Shield'],
  ...Array.from({ length: 8 }, (_, index) => [`S${index + 1}`, `Special ${index + 1}`]),
];

export interface CofLayer {
  /** Its number in `Cof.order`. */
  part: number;
  code: string;
  label: string;
  weapon: string;
  castsShadow: boolean;
  isTranslucent: boolean;
}

export interface Cof {
  layers: CofLayer[];
  frameCount: number;
  directionCount: number;
  frameDuration: number;
  /** A byte for each frame. */
  events: Bytes;
  /** The parts from back to front, for each frame of each direction, clockwise from south. */
  order: Bytes;
}

export function readCof(bytes: Bytes): Cof {
  const { layerCount, frameCount, directionCount, version, speed } = HEADER.read(bytes);
  if (version !== 20) throw damaged(`a COF has version 20, but this file states ${version}`);
  if (layerCount > PARTS.length)
    throw damaged(`it claims ${layerCount} layers, but a figure has ${PARTS.length} parts`);
  const cursor = new Cursor(bytes, 'the COF', HEADER.size);
  const layers = Array.from({ length: layerCount }, (): CofLayer => {
    const { part, weapon, castsShadow, isTranslucent } = LAYER.read(cursor.bytes(LAYER.size));
    if (!PARTS[part]) throw damaged(`a layer is for the unknown part ${part}`);
    const [code, label] = PARTS[part];
    return {
      part,
      code,
      label,
      weapon: String.fromCharCode(...weapon.subarray(0, 3)),
      castsShadow: castsShadow > 0,
      isTranslucent: isTranslucent > 0,
    };
  });
  const events = cursor.bytes(frameCount);
  // Some tools write the last byte of the order too few, which loses at most one layer of one frame.
  const length = directionCount * frameCount * layerCount;
  const order = cursor.bytes(cursor.remaining === length - 1 ? length - 1 : length);
  return {
    layers,
    frameCount,
    directionCount,
    frameDuration: (FRAME_DURATION * FULL_SPEED) / (speed || FULL_SPEED),
    events,
    order,
  };
}
