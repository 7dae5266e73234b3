import type { Bytes } from '../../../bytes/arrays';
import type { Reference } from '../../../model/asset';
import { extensionOf, withoutExtension } from '../../../model/paths';
import { readAct } from './read';

const GAME = 'ragnarok';

/** The sprite that holds the images of the ACT at `path`. */
export const spriteOf = (path: string): Reference => ({
  path: `${withoutExtension(path)}.spr`,
  role: 'sprite',
  game: GAME,
});

/** The sprite, and the sounds that frames play. Other events, such as `atk`, are no files. */
export function referencesOfAct(bytes: Bytes, path: string): Reference[] {
  const events = new Set(readAct(bytes).flatMap(({ frames }) => frames.flatMap(({ event }) => event ?? [])));
  const sounds = [...events].filter((event) => extensionOf(event) === 'wav');
  return [spriteOf(path), ...sounds.map((sound) => ({ path: sound, role: 'sound', game: GAME }))];
}
