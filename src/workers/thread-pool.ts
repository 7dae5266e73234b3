import { RummageError } from '../bytes/errors';
import type { CallOptions, Invoke, Request } from '../workspace/service';
import { Connection, type Thread } from './protocol';

/** So that a thread decodes one batch while it waits for the bytes of the next. */
const CALLS_PER_THREAD = 2;
/** A thread that takes longer to let go of a cancelled call is stuck in it, in a runaway expression say. */
const CANCEL_GRACE_MS = 500;

/** Bridges the gaps between the keystrokes of someone who is browsing. */
const MAKE_WAY_MS = 1000;
/** Long enough to draw what was asked for, which takes a second core, in the browser's own processes. */
const DRAWING_MS = 100;

const RECYCLED = new RummageError('cancelled', 'Cancelled');

interface Member {
  connection: Connection;
  calls: number;
}

/** Shares calls among threads, which are started as needed and replaced when they die. */
export class ThreadPool {
  private members: Member[] = [];
  private readonly waiting: (() => void)[] = [];
  /** How many threads take no new calls. */
  private resting = 0;
  private restTimers: ReturnType<typeof setTimeout>[] = [];

  constructor(
    readonly size: number,
    private readonly start: () => Thread,
  ) {}

  readonly invoke: Invoke = async (request, options) => {
    for (;;) {
      let member = this.pick();
      for (; !member; member = this.pick()) await new Promise<void>((resolve) => this.waiting.push(resolve));
      try {
        return await this.runOn(member, request, options);
      } catch (error) {
        // A call that only shared its thread with a stuck one starts over.
        if (error !== RECYCLED || options.signal?.aborted) throw error;
      }
    }
  };

  /** For a caller who has other work to do before its first call. */
  startAll(): void {
    while (this.members.length < this.size) this.add();
  }

  /** If every thread is at work, some take no new calls for a moment, which leaves their cores to the page. */
  makeWay(): void {
    const isFull = this.waiting.length > 0 || this.members.filter(({ calls }) => calls > 0).length === this.size;
    if (!isFull) return;
    this.rest(Math.min(2, this.size));
    for (const timer of this.restTimers) clearTimeout(timer);
    this.restTimers = [
      setTimeout(() => this.rest(Math.min(1, this.size - 1)), DRAWING_MS),
      setTimeout(() => this.rest(0), MAKE_WAY_MS),
    ];
  }

  private rest(count: number): void {
    this.resting = count;
    this.wake();
  }

  private wake(): void {
    for (const resume of this.waiting.splice(0)) resume();
  }

  close(): void {
    for (const { connection } of this.members.splice(0)) connection.close(new RummageError('cancelled', 'Cancelled'));
  }

  private pick(): Member | undefined {
    this.members = this.members.filter(({ connection }) => !connection.isClosed);
    const size = this.size - this.resting;
    if (size === 0) return undefined;
    const [idlest] = this.members.slice(0, size).sort((a, b) => a.calls - b.calls);
    if (idlest?.calls !== 0 && this.members.length < size) return this.add();
    return idlest.calls < CALLS_PER_THREAD ? idlest : undefined;
  }

  private add(): Member {
    const member = { connection: new Connection(this.start()), calls: 0 };
    this.members.push(member);
    return member;
  }

  private async runOn(member: Member, request: Request, options: CallOptions<unknown>): Promise<unknown> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let hasEmitted = false;
    const watch = (): void => {
      timer = setTimeout(() => member.connection.close(RECYCLED), CANCEL_GRACE_MS);
    };
    const onPiece = (piece: unknown): void | Promise<void> => {
      hasEmitted = true;
      return options.onPiece?.(piece);
    };
    options.signal?.addEventListener('abort', watch);
    member.calls++;
    try {
      return await member.connection.invoke(request, { ...options, onPiece });
    } catch (error) {
      if (error !== RECYCLED || !hasEmitted || options.signal?.aborted) throw error;
      // Starting over would emit the same pieces twice.
      throw new RummageError('internal', 'its worker had to be stopped to cancel another job. Try again');
    } finally {
      member.calls--;
      clearTimeout(timer);
      options.signal?.removeEventListener('abort', watch);
      this.wake();
    }
  }
}
