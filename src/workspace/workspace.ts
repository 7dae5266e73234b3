import type { Bytes } from '../bytes/arrays';
import { invalid } from '../bytes/errors';
import type { SourceSpec } from '../bytes/source';
import type { Game } from '../model/game';
import type { Host } from './host';
import type { Pool } from './pool';
import { Queue } from './queue';
import type { Catalog } from './stack/catalog';
import type { EntryEdit } from './stack/entry-edit';
import { History } from './stack/history';
import type { Input, Layer } from './stack/layer';
import { Stack } from './stack/stack';

type Edits = ReadonlyMap<number, EntryEdit>;

/** Storage in which the page keeps unsaved edits between visits. It must learn which edits have been saved. */
export interface EditStorage {
  noteSavedFile(layer: Layer, saved: Edits, file: Blob, workspace: Workspace): Promise<void>;
  markSaved(layer: Layer, saved: Edits, workspace: Workspace): Promise<void>;
  keepEdits(workspace: Workspace): Promise<unknown>;
}

/** Everything that is open. */
export class Workspace {
  stacks: Stack[] = [];
  /** Every list of names that was dropped, for the archives that come after it. */
  readonly listfiles: SourceSpec[] = [];
  /** The definitions that have been dropped, by their folded names. */
  readonly definitions = new Map<string, Input>();
  /** Files that state a load order and were dropped before their game's archives, by name. */
  readonly waitingOrderFiles = new Map<string, Bytes>();
  readonly history = new History(this);
  /** Openings wait for each other, so that the second of a double click finds what the first has opened. */
  readonly opening = new Queue();
  private readonly states = new Map<object, unknown>();
  /** Starts from the clock, so that a worker that replaces another repeats none of its ids. */
  private lastId = Date.now();

  constructor(
    readonly host: Host,
    readonly pool: Pool,
    readonly editStorage?: EditStorage,
  ) {}

  get layers(): Layer[] {
    return this.stacks.flatMap((stack) => stack.layers);
  }

  nextId(): number {
    return ++this.lastId;
  }

  /** This workspace's one instance of a class, in which a higher layer keeps its state. */
  stateOf<State>(Kind: new (workspace: Workspace) => State): State {
    if (!this.states.has(Kind)) this.states.set(Kind, new Kind(this));
    return this.states.get(Kind) as State;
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
    const stack = new Stack(this.nextId(), game, takesMore);
    this.stacks.push(stack);
    return stack;
  }

  /** Takes a layer out of its stack, which goes too if that leaves it empty. */
  remove(stack: Stack, layer: Layer): void {
    stack.remove(layer);
    if (stack.layers.length === 0) this.closeStack(stack.id);
    else this.history.prune();
  }

  /** Closes a layer, and gives its place to another. Returns their stack. */
  replace(old: Layer, fresh: Layer): Stack {
    const { stack } = this.locate(old.id);
    stack.replace(old, fresh);
    this.history.prune();
    return stack;
  }

  closeStack(id: number): void {
    this.stacks = this.stacks.filter((stack) => stack.id !== id);
    this.history.prune();
  }
}
