import { RummageError } from '../../bytes/errors';
import type { CallOptions, Invoke, Request } from '../../workspace/service';
import { Connection, type Thread } from './protocol';

/** So that a thread decodes one batch while it waits for the bytes of the next. */
const CALLS_PER_THREAD = 2;
/** A thread that takes longer to let go of a cancelled call is stuck in it, in a runaway expression say. */
const CANCEL_GRACE_MS = 500;

const RECYCLED = new RummageError('cancelled', 'Cancelled');

interface Member {
  connection: Connection;
  calls: number;
  /** How many of its calls have emitted pieces, and so cannot start over. */
  emitting: number;
}

/** Shares calls among threads, which are started as needed and replaced when they die. */
export class ThreadPool {
  private members: Member[] = [];
  private readonly waiting: (() => void)[] = [];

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

  private wake(): void {
    for (const resume of this.waiting.splice(0)) resume();
  }

  close(): void {
    for (const { connection } of this.members.splice(0)) connection.close(new RummageError('cancelled', 'Cancelled'));
  }

  private pick(): Member | undefined {
    this.members = this.members.filter(({ connection }) => !connection.isClosed);
    const [idlest] = this.members.toSorted((a, b) => a.calls - b.calls);
    if (idlest?.calls !== 0 && this.members.length < this.size) return this.add();
    return idlest.calls < CALLS_PER_THREAD ? idlest : undefined;
  }

  private add(): Member {
    const member = { connection: new Connection(this.start()), calls: 0, emitting: 0 };
    this.members.push(member);
    return member;
  }

  private async runOn(member: Member, request: Request, options: CallOptions<unknown>): Promise<unknown> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let hasEmitted = false;
    const watch = (): void => {
      timer = setTimeout(() => {
        if (options.endsByItself && member.emitting > 0) watch();
        else member.connection.close(RECYCLED);
      }, CANCEL_GRACE_MS);
    };
    const onPiece = (piece: unknown): void | Promise<void> => {
      if (!hasEmitted) member.emitting++;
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
      if (hasEmitted) member.emitting--;
      clearTimeout(timer);
      options.signal?.removeEventListener('abort', watch);
      this.wake();
    }
  }
}
