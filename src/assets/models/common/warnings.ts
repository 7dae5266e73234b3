import { RummageError } from '../../../bytes/errors';

const MAX_WARNINGS = 20;

/** Collects what went wrong with the parts of a scene, each of which fails alone. */
export class Warnings {
  private readonly messages = new Set<string>();

  warn(message: string): void {
    this.messages.add(message);
  }

  /** `consequence` says what a failure costs: `the mesh "Head" is left out`. */
  attempt<Result>(consequence: string, read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      return this.note(consequence, error);
    }
  }

  note(consequence: string, error: unknown): undefined {
    if (!(error instanceof RummageError)) throw error;
    this.warn(`${consequence}: ${error.message}`);
  }

  get list(): string[] {
    const hidden = this.messages.size - MAX_WARNINGS;
    return [...[...this.messages].slice(0, MAX_WARNINGS), ...(hidden > 0 ? [`${hidden} more parts have faults`] : [])];
  }
}
