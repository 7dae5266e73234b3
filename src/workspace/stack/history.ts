import type { EntryEdit } from './entry-edit';
import type { Layer } from './layer';
import type { Stack } from './stack';

export interface Step {
  layer: Layer;
  entry: number;
  before?: EntryEdit;
  after?: EntryEdit;
}

/** What one Undo takes back. */
export interface Operation {
  /** For people: "Rename a.txt". */
  label: string;
  steps: Step[];
}

const touches = ({ steps }: Operation, { layers }: Stack): boolean => steps.some(({ layer }) => layers.includes(layer));

/** The operations of a workspace. Each stack undoes its own. */
export class History {
  private done: Operation[] = [];
  private undone: Operation[] = [];

  constructor(private readonly open: { stacks: readonly Stack[] }) {}

  perform(operation: Operation): void {
    const affected = this.apply(operation, 'after');
    this.done.push(operation);
    this.undone = this.undone.filter((other) => !affected.some((stack) => touches(other, stack)));
  }

  nextUndo(stack: Stack): Operation | undefined {
    return this.done.findLast((operation) => touches(operation, stack));
  }

  nextRedo(stack: Stack): Operation | undefined {
    return this.undone.findLast((operation) => touches(operation, stack));
  }

  undo(stack: Stack): void {
    this.move(this.nextUndo(stack), this.done, this.undone, 'before');
  }

  redo(stack: Stack): void {
    this.move(this.nextRedo(stack), this.undone, this.done, 'after');
  }

  /** Lets go of archives that have been closed. */
  prune(): void {
    const isOpen = (operation: Operation): boolean => this.open.stacks.some((stack) => touches(operation, stack));
    this.done = this.done.filter(isOpen);
    this.undone = this.undone.filter(isOpen);
  }

  private move(operation: Operation | undefined, from: Operation[], to: Operation[], side: 'before' | 'after'): void {
    if (!operation) return;
    to.push(...from.splice(from.indexOf(operation), 1));
    this.apply(operation, side);
  }

  private apply(operation: Operation, side: 'before' | 'after'): Stack[] {
    for (const step of operation.steps) step.layer.edits.set(step.entry, step[side]);
    const affected = this.open.stacks.filter((stack) => touches(operation, stack));
    for (const stack of affected) stack.changed();
    return affected;
  }
}
