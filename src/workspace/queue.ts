/** Runs asynchronous work one piece at a time, in the order of asking. A failure does not stop later work. */
export class Queue {
  private last: Promise<unknown> = Promise.resolve();

  run<T>(work: () => Promise<T>): Promise<T> {
    const result = this.last.then(work);
    // Holding the result itself would keep whatever it refers to in memory.
    this.last = Promise.allSettled([result]).then(() => {});
    return result;
  }
}
