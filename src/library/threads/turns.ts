import type { TakeTurn } from '../../model/job';

/** About the longest that a message to a busy thread waits. */
const TURN_MS = 3;

/** Shares a thread between long jobs and the messages that arrive meanwhile. */
export class Turns {
  /** Keyed by the job's number. Jobs are numbered as they join. */
  private readonly waiting: { job: number; resume(): void }[] = [];
  private jobCount = 0;
  private turnEndsAt = 0;
  private isNextDue = false;
  /** Unlike a timer, a message comes back without delay. */
  private readonly channel = new MessageChannel();

  constructor() {
    this.channel.port1.addEventListener('message', () => this.resumeNext());
    this.channel.port1.start();
  }

  /** Gives one job its way to yield. The oldest job goes first, so that jobs end one after the other and not all at once. */
  readonly join = (): TakeTurn => {
    const job = this.jobCount++;
    return () => {
      if (performance.now() < this.turnEndsAt) return undefined;
      return new Promise((resume) => {
        this.waiting.push({ job, resume });
        this.waiting.sort((a, b) => a.job - b.job);
        this.callNext();
      });
    };
  };

  private callNext(): void {
    if (this.isNextDue || this.waiting.length === 0) return;
    this.isNextDue = true;
    this.channel.port2.postMessage(null);
  }

  private resumeNext(): void {
    this.isNextDue = false;
    this.turnEndsAt = performance.now() + TURN_MS;
    this.waiting.shift()?.resume();
    this.callNext();
  }
}
