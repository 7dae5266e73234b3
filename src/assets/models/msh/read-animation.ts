import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged } from '../../../bytes/errors';
import { decodeText } from '../../../codecs/text';
import { readArray } from '../../common/reading';
import { expectKind, RESOURCE_CODE_PAGE, readString } from '../../common/resources';

/** A translation, a rotation, a scale, and a second rotation. */
export const FLOATS_PER_KEY = 14;

export interface StoredAnimation {
  frameCount: number;
  framesPerSecond: number;
  /** Each has the name of a bone, and a key for every frame. */
  tracks: { name: string; keys: Float32Array }[];
  /** The moments of hits, sounds and effects. */
  text: string;
}

export function readAnimation(bytes: Bytes): StoredAnimation {
  expectKind(bytes, 'ANM', 'an animation');
  const cursor = new Cursor(bytes, 'the animation', 4);
  const [trackCount, frameCount, framesPerSecond] = [cursor.u32(), cursor.u32(), cursor.u32()];
  if (framesPerSecond === 0) throw damaged('the animation claims 0 frames a second');
  cursor.expectRoomFor(trackCount, 4 + frameCount * FLOATS_PER_KEY * 4, 'tracks');
  const tracks = Array.from({ length: trackCount }, () => ({
    name: readString(cursor),
    keys: readArray(cursor, Float32Array, frameCount * FLOATS_PER_KEY),
  }));
  return { frameCount, framesPerSecond, tracks, text: decodeText(cursor.bytes(cursor.remaining), RESOURCE_CODE_PAGE) };
}
