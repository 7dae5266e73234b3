import type { ROW } from './layout';

/** An entry's place and packing. `offset` counts from the start of the file. */
export type GrfRow = ReturnType<typeof ROW.read>;

const WIDTH = 5;

/** Rows in one typed array. An object for each would slow down garbage collection during a long copy. */
export class GrfRows {
  private readonly values: Float64Array;

  constructor(readonly count: number) {
    this.values = new Float64Array(count * WIDTH);
  }

  get(index: number): GrfRow {
    const { values } = this;
    const at = index * WIDTH;
    return {
      offset: values[at],
      packed: values[at + 1],
      aligned: values[at + 2],
      size: values[at + 3],
      flags: values[at + 4],
    };
  }

  set(index: number, { offset, packed, aligned, size, flags }: GrfRow): void {
    this.values.set([offset, packed, aligned, size, flags], index * WIDTH);
  }

  offset(index: number): number {
    return this.values[index * WIDTH];
  }
}
