import { viewOf } from '../../../bytes/arrays';
import type { AssetContext } from '../../../model/asset';
import { foldPath } from '../../../model/paths';
import { findGameFile } from '../indexed/palette';

/** How the game draws a GRP, which the file itself does not say. */
export interface GrpUsage {
  turns: boolean;
  isShadow: boolean;
  /** Set where the indexes are strengths of a glow: 1 for orange, 2 for green, 3 and 4 for blue. */
  glow?: number;
}

/** images.dat is a table of columns. These are their offsets. */
const ENTRY_COUNT = 999;
const [TURNS, DRAWING_MODE, GLOW_TABLE] = [4, 8, 9].map((bytesBefore) => bytesBefore * ENTRY_COUNT);
const TABLE_SIZE = 38 * ENTRY_COUNT;
const GLOW = 9;
const SHADOW = 10;

/** Looks a sprite up in arr/images.dat. A unit's picture may also serve as its shadow, so all its entries must agree. */
export async function usageOf(context: AssetContext): Promise<GrpUsage | undefined> {
  const own = /(?:^|\/)unit\/(.+)$/.exec(foldPath(context.path))?.[1];
  const [tablePath, namesPath] = own
    ? await Promise.all(['dat', 'tbl'].map((kind) => findGameFile(`arr/images.${kind}`, context)))
    : [];
  const table = tablePath && namesPath && (await context.read(tablePath));
  if (!table || table.length !== TABLE_SIZE) return undefined;
  const names = (await context.load(namesPath, 'table'))?.shape.columns.at(-1)?.cells ?? [];
  const view = viewOf(table);
  const entries = Array.from({ length: ENTRY_COUNT }, (_, entry) => entry).filter(
    (entry) => foldPath(`${names[view.getUint32(entry * 4, true) - 1]}`) === own,
  );
  if (entries.length === 0) return undefined;
  const allAre = (mode: number): boolean => entries.every((entry) => table[DRAWING_MODE + entry] === mode);
  return {
    turns: entries.some((entry) => table[TURNS + entry]),
    isShadow: allAre(SHADOW),
    glow: allAre(GLOW) ? table[GLOW_TABLE + entries[0]] : undefined,
  };
}
