// What the files of a Warcraft III map share.

import type { Cursor } from '../../../bytes/cursor';
import type { AssetContext, Reference } from '../../../model/asset';
import { cellsOf, orWarning } from './other-files';

/** Four characters, such as `hfoo`, in which case matters. */
export const readId = (cursor: Cursor): string => String.fromCharCode(...cursor.bytes(4));

/** Returns a function that replaces `TRIGSTR_7` by text 7 of the map's `.wts` file, and leaves any other text as it is. */
export async function loadMapStrings(context: AssetContext, warnings: string[]): Promise<(text: string) => string> {
  const path = /war3campaign[^/]*$/i.test(context.path) ? 'war3campaign.wts' : 'war3map.wts';
  const table = (await orWarning(context.load({ path, role: 'strings' }, 'table'), context, warnings))?.shape;
  const texts = cellsOf(table, 'text');
  // Of a repeated number the first counts.
  const byNumber = new Map(
    cellsOf(table, 'number')
      .map((number, row) => [Number(number), texts[row]] as const)
      .reverse(),
  );
  return (text) => byNumber.get(Number(/^TRIGSTR_(\d+)/.exec(text)?.[1])) ?? text;
}

export const mapReference = (path: string, role: string): Reference => ({ path, role, game: 'warcraft-3' });
