/**
 * Why something failed. Each kind asks something different of the user:
 * `unreadable` is the disk's or the browser's refusal, `invalid` a mistake in what was asked.
 */
export type ErrorKind =
  'damaged' | 'unsupported' | 'locked' | 'too-large' | 'unreadable' | 'invalid' | 'cancelled' | 'internal';

/** An error as plain data, which survives the trip between threads. */
export interface Failure {
  kind: ErrorKind;
  message: string;
}

/** A failure whose message names the cause, for people, and whose `kind` sorts it, for programs. */
export class RummageError extends Error implements Failure {
  constructor(
    readonly kind: ErrorKind,
    message: string,
    /** What could be decoded of the content, from its start. It is exact for a cut stream, and may be wrong near other damage. */
    readonly partial?: Uint8Array<ArrayBuffer>,
  ) {
    super(message);
    this.name = 'RummageError';
  }
}

export const damaged = (message: string): RummageError => new RummageError('damaged', message);
/** Damage that leaves the first `written` bytes of `output` to be offered to the user. */
export const damagedAfter = (message: string, output: RummageError['partial'], written: number): RummageError =>
  new RummageError('damaged', message, written > 0 ? output?.subarray(0, written) : undefined);
export const unsupported = (message: string): RummageError => new RummageError('unsupported', message);
export const locked = (message: string): RummageError => new RummageError('locked', message);
export const tooLarge = (message: string): RummageError => new RummageError('too-large', message);
export const invalid = (message: string): RummageError => new RummageError('invalid', message);

export function toFailure(error: unknown): Failure {
  if (error instanceof RummageError) return { kind: error.kind, message: error.message };
  if (error instanceof Error && error.name === 'AbortError') return { kind: 'cancelled', message: 'Cancelled' };
  // Browsers give this one no message, or one that means little.
  if (error instanceof Error && error.name === 'QuotaExceededError')
    return { kind: 'unreadable', message: 'the disk, or the space that the browser allows this page, is full' };
  return { kind: 'internal', message: error instanceof Error ? error.message || error.name : String(error) };
}

/** Replaces an error's `partial`, or removes it. Only errors of the kind `damaged` have one. */
export function withPartial(error: unknown, partial: RummageError['partial']): unknown {
  const isDamage = error instanceof RummageError && error.kind === 'damaged';
  return isDamage ? damagedAfter(error.message, partial, partial?.length ?? 0) : error;
}

/** The same error with the file or entry it concerns in front. */
export function concerning(subject: string, error: unknown): RummageError {
  const { kind, message } = toFailure(error);
  return new RummageError(kind, `${subject}: ${message}`, error instanceof RummageError ? error.partial : undefined);
}
