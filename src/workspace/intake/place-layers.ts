import type { Bytes } from '../../bytes/arrays';
import { commonGame, gameOf } from '../../games';
import type { Input, Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';

interface Placed {
  /** The largest first. */
  stacks: Stack[];
  warnings: string[];
  usedOrderFiles: Set<Input>;
}

/** Puts new layers into the stack of their game, in the game's order. */
export function placeLayers(
  workspace: Workspace,
  layers: readonly Layer[],
  orderFiles: ReadonlyMap<Input, Bytes>,
  apart: boolean,
): Placed {
  const joinable = apart ? [] : workspace.stacks.filter((stack) => stack.takesMore).reverse();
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

  const usedOrderFiles = new Set<Input>();
  for (const [input, bytes] of orderFiles) {
    const stack = joinable.find(({ game }) => game.isOrderFile?.(input.path));
    if (!stack) continue;
    stack.addOrderFile(input.path, bytes);
    additions.set(stack, additions.get(stack) ?? []);
    usedOrderFiles.add(input);
  }

  const warnings = [...additions].flatMap(([stack, added]) => stack.add(added));
  const entriesIn = (stack: Stack): number => stack.layers.reduce((sum, { archive }) => sum + archive.entries.count, 0);
  return { stacks: [...additions.keys()].sort((a, b) => entriesIn(b) - entriesIn(a)), warnings, usedOrderFiles };
}
