import { type Bytes, equalBytes } from '../../bytes/arrays';
import { commonGame, gameOf } from '../../games';
import type { Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';

interface Placed {
  /** The largest first. */
  stacks: Stack[];
  warnings: string[];
  usedOrderFiles: Set<string>;
}

/** Puts new layers into the stack of their game, in the game's order. A stack that it starts is added to `joinable`. */
export function placeLayers(
  workspace: Workspace,
  layers: readonly Layer[],
  joinable: Stack[],
  orderFiles: ReadonlyMap<string, Bytes> = new Map(),
): Placed {
  const additions = new Map<Stack, Layer[]>();
  for (const layer of layers) {
    const game = gameOf(layer);
    const standsAlone = game.standsAlone?.(layer) ?? false;
    let stack = standsAlone ? undefined : joinable.find((open) => commonGame(open.game, game));
    if (!stack) {
      stack = workspace.addStack(game, !standsAlone);
      if (!standsAlone) joinable.unshift(stack);
    }
    stack.game = commonGame(stack.game, game) ?? game;
    additions.set(stack, [...(additions.get(stack) ?? []), layer]);
  }

  const usedOrderFiles = new Set<string>();
  for (const [path, bytes] of orderFiles) {
    const stack = joinable.find(({ game }) => game.isOrderFile?.(path));
    if (!stack) continue;
    usedOrderFiles.add(path);
    const known = stack.orderFiles.get(path);
    // A folder that is dropped again must not undo an order that the user has chosen since.
    if (known && path.includes('/') && equalBytes(known, bytes)) continue;
    stack.addOrderFile(path, bytes);
    additions.set(stack, additions.get(stack) ?? []);
  }

  const warnings = [...additions].flatMap(([stack, added]) => stack.add(added));
  const entriesIn = (stack: Stack): number => stack.layers.reduce((sum, { archive }) => sum + archive.entries.count, 0);
  return { stacks: [...additions.keys()].sort((a, b) => entriesIn(b) - entriesIn(a)), warnings, usedOrderFiles };
}
