import { invalid } from '../bytes/errors';
import type { Game } from '../model/game';
import { History } from './edits/history';
import type { Host } from './host';
import type { Pool } from './pool';
import type { Catalog } from './stack/catalog';
import type { Layer } from './stack/layer';
import { Stack } from './stack/stack';

/** Everything that is open. */
export class Workspace {
  stacks: Stack[] = [];
  readonly history = new History(this);

  constructor(
    readonly host: Host,
    readonly pool: Pool,
  ) {}

  get layers(): Layer[] {
    return this.stacks.flatMap((stack) => stack.layers);
  }

  stack(id: number): Stack {
    const stack = this.stacks.find((open) => open.id === id);
    if (!stack) throw invalid('these archives have been closed');
    return stack;
  }

  catalog(stack: number): Catalog {
    return this.stack(stack).catalog;
  }

  locate(layerId: number): { stack: Stack; layer: Layer } {
    for (const stack of this.stacks) {
      const layer = stack.layers.find(({ id }) => id === layerId);
      if (layer) return { stack, layer };
    }
    throw invalid('this archive has been closed');
  }

  addStack(game: Game, takesMore: boolean): Stack {
    const stack = new Stack(game, takesMore);
    this.stacks.push(stack);
    return stack;
  }

  /** Takes a layer out of its stack, which goes too if that leaves it empty. */
  remove(stack: Stack, layer: Layer): void {
    stack.remove(layer);
    if (stack.layers.length === 0) this.closeStack(stack.id);
    else this.history.prune();
  }

  closeStack(id: number): void {
    this.stacks = this.stacks.filter((stack) => stack.id !== id);
    this.history.prune();
  }
}
