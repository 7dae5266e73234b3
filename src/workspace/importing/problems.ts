import { concerning, RummageError } from '../../bytes/errors';
import { formatCount } from '../../model/wording';

/** As many as a message on the page has room for. */
const IN_MESSAGE = 10;

/** A refusal for several reasons. The message has the first few, and `lines` all. */
export class SeveralProblems extends RummageError {
  constructor(readonly lines: readonly string[]) {
    const more = lines.length > IN_MESSAGE ? `; and ${formatCount(lines.length - IN_MESSAGE)} more` : '';
    super('invalid', `${formatCount(lines.length)} problems: ${lines.slice(0, IN_MESSAGE).join('; ')}${more}`);
  }
}

/** Gathers what is wrong with many files, so that the user can mend it all before trying again. */
export class Problems {
  private readonly errors: RummageError[] = [];

  /** The first problem of each file that has one. */
  readonly byPath = new Map<string, string>();

  get count(): number {
    return this.errors.length;
  }

  /** Throws a cancellation or a bug again, since the file is not their cause. */
  add(error: unknown, path?: string): void {
    if (!(error instanceof RummageError) || error.kind === 'cancelled') throw error;
    this.errors.push(path === undefined || error.message.startsWith(path) ? error : concerning(path, error));
    if (path !== undefined && !this.byPath.has(path)) this.byPath.set(path, this.errors[this.count - 1].message);
  }

  throwIfAny(): void {
    if (this.count === 1) throw this.errors[0];
    if (this.count > 1) throw new SeveralProblems(this.errors.map(({ message }) => message));
  }
}
