import { hasSignature } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged } from '../../../bytes/errors';
import { KeyTrack } from './key-track';
import type { KeyTracks } from './model';

export const TAG_SIZE = 4;

/** The record at the cursor, after its length, which counts itself. */
export function sizedRecord(cursor: Cursor, what: string): Cursor {
  const length = cursor.u32();
  if (length < 4) throw damaged(`${what} claims to be ${length} bytes long`);
  return new Cursor(cursor.bytes(length - 4), what);
}

export function readTag(cursor: Cursor): string {
  const at = cursor.skip(TAG_SIZE);
  const { data } = cursor;
  return String.fromCharCode(data[at], data[at + 1], data[at + 2], data[at + 3]);
}

/** Passes `tag` if it comes next. */
export function takeTag(cursor: Cursor, tag: string): boolean {
  const isNext = hasSignature(cursor.data, tag, cursor.position);
  if (isNext) cursor.skip(TAG_SIZE);
  return isNext;
}

export function expectTag(cursor: Cursor, tag: string): Cursor {
  if (!takeTag(cursor, tag)) throw damaged(`the tag ${tag} is missing`);
  return cursor;
}

/** What each tag animates, and how many numbers its value has. */
const TRACKS = new Map<string, [keyof KeyTracks, number]>([
  ['KGTR', ['translation', 3]],
  ['KGRT', ['rotation', 4]],
  ['KGSC', ['scale', 3]],
  ['KGAO', ['alpha', 1]],
  ['KGAC', ['colour', 3]],
  ['KMTA', ['alpha', 1]],
  ['KMTF', ['texture', 1]],
  ['KMTE', ['glow', 1]],
  ['KFC3', ['rimColour', 3]],
  ['KFCA', ['rimAlpha', 1]],
  ['KFTC', ['rimTeamColour', 1]],
]);

/** The tracks that end a record. The length of an unknown kind is not known, so the reading stops at one. */
export function readTracks(cursor: Cursor): KeyTracks {
  const tracks: KeyTracks = {};
  while (cursor.remaining >= TAG_SIZE) {
    const kind = TRACKS.get(readTag(cursor));
    if (!kind) break;
    tracks[kind[0]] = new KeyTrack(cursor, kind[1], kind[0] === 'texture' ? 'i32' : 'f32');
  }
  return tracks;
}
