import { type Failure, RummageError, toFailure } from '../../bytes/errors';
import {
  type CallOptions,
  callbacksOf,
  type Invoke,
  type Request,
  runCallback,
  transfersOf,
} from '../../workspace/service';
import { residentReceiver, residentSender } from './residents';

const PROGRESS_INTERVAL_MS = 100;

type ToServer =
  | { type: 'call'; id: number; request: Request }
  | { type: 'cancel'; id: number }
  /** Answers a piece or a callback. */
  | { type: 'reply'; id: number; question: number; value?: unknown; failure?: Failure };

type ToClient = { id: number } & (
  | { type: 'progress'; done: number; total: number }
  | { type: 'piece'; question: number; piece: unknown }
  | { type: 'callback'; question: number; name: string; args: unknown[] }
  | { type: 'result'; result: unknown }
  | { type: 'failure'; failure: Failure }
);

/** One end of a channel to another thread, in a browser or in Node. */
export interface Port {
  send(message: unknown, transfers: ArrayBuffer[]): void;
  listen(receive: (message: never) => void): void;
}

/** The port to a thread, with the control that its starter has over it. */
export interface Thread extends Port {
  onCrash(report: (message: string) => void): void;
  terminate(): void;
}

const toError = ({ kind, message }: Failure): RummageError => new RummageError(kind, message);

interface Settlers<T> {
  resolve(value: T): void;
  reject(error: unknown): void;
}

/** Answers the calls that arrive on `port`. Every call ends in a result or a failure. */
export function serve(port: Port, invoke: Invoke): void {
  const calls = new Map<number, AbortController>();
  const awaitedReplies = new Map<number, Settlers<unknown>>();
  let lastQuestion = 0;
  const send = (message: ToClient, content?: unknown): void => port.send(message, transfersOf(content));
  const replyTo = (sendQuestion: (question: number) => void): Promise<unknown> =>
    new Promise((resolve, reject) => {
      sendQuestion(++lastQuestion);
      awaitedReplies.set(lastQuestion, { resolve, reject });
    });
  const withResidents = residentReceiver();

  async function answer(id: number, request: Request): Promise<void> {
    const abort = new AbortController();
    calls.set(id, abort);
    let reportedAt = -Infinity;
    try {
      const whole = { ...request, input: withResidents(request.input) };
      const result = await invoke(whole, {
        signal: abort.signal,
        onProgress(done, total) {
          if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
          reportedAt = performance.now();
          send({ id, type: 'progress', done, total });
        },
        onPiece: async (piece) =>
          void (await replyTo((question) => send({ id, type: 'piece', question, piece }, piece))),
        callbacks: callbacksOf<object>({
          callBack: (name, args) => replyTo((question) => send({ id, type: 'callback', question, name, args })),
        }),
      });
      send({ id, type: 'result', result }, result);
    } catch (error) {
      send({ id, type: 'failure', failure: toFailure(error) });
    } finally {
      calls.delete(id);
    }
  }

  port.listen((message: ToServer) => {
    if (message.type === 'call') return void answer(message.id, message.request);
    if (message.type === 'cancel') return calls.get(message.id)?.abort();
    const awaited = awaitedReplies.get(message.question);
    awaitedReplies.delete(message.question);
    if (message.failure) awaited?.reject(toError(message.failure));
    else awaited?.resolve(withResidents(message.value));
  });
}

/** Calls into a thread. A cancelled call settles only once the thread has stopped working on it. */
export class Connection {
  private readonly calls = new Map<number, Settlers<unknown> & CallOptions<unknown> & { taking: Promise<void> }>();
  private withoutResidents = residentSender();
  private lastId = 0;
  private closedBy?: Error;

  constructor(private readonly thread: Thread) {
    thread.listen((message: ToClient) => this.receive(message));
    thread.onCrash((message) => this.close(new RummageError('internal', `a worker stopped unexpectedly: ${message}`)));
  }

  get isClosed(): boolean {
    return this.closedBy !== undefined;
  }

  get isIdle(): boolean {
    return this.calls.size === 0;
  }

  readonly invoke: Invoke = async (request, options) => {
    if (this.closedBy) throw this.closedBy;
    options.signal?.throwIfAborted();
    const id = ++this.lastId;
    const cancel = (): void => this.send({ id, type: 'cancel' });
    options.signal?.addEventListener('abort', cancel);
    try {
      return await new Promise((resolve, reject) => {
        this.calls.set(id, { ...options, resolve, reject, taking: Promise.resolve() });
        this.sendWithResidents(request.input, (input) => ({ id, type: 'call', request: { ...request, input } }));
      });
    } finally {
      this.calls.delete(id);
      options.signal?.removeEventListener('abort', cancel);
    }
  };

  /** Ends the thread, and fails the calls that it was working on. */
  close(reason: Error): void {
    this.closedBy = reason;
    this.thread.terminate();
    for (const call of this.calls.values()) call.reject(reason);
  }

  private sendWithResidents(content: unknown, wrap: (content: unknown) => ToServer): void {
    try {
      this.send(wrap(this.withoutResidents(content)), transfersOf(content));
    } catch (error) {
      // The message was not sent, so the other thread lacks the residents in it. All of them will be sent again.
      this.withoutResidents = residentSender();
      throw error;
    }
  }

  private send(message: ToServer, transfers: ArrayBuffer[] = []): void {
    this.thread.send(message, transfers);
  }

  private receive(message: ToClient): void {
    const { id } = message;
    const call = this.calls.get(id);
    if (!call) return;
    if (message.type === 'progress') call.onProgress?.(message.done, message.total);
    else if (message.type === 'result') call.resolve(message.result);
    else if (message.type === 'failure') call.reject(toError(message.failure));
    else if (message.type === 'callback')
      void this.reply(id, message.question, runCallback(call.callbacks, message.name, message.args));
    else {
      const taken = call.taking.then(async () => void (await call.onPiece?.(message.piece)));
      call.taking = this.reply(id, message.question, taken);
    }
  }

  private async reply(id: number, question: number, outcome: Promise<unknown>): Promise<void> {
    try {
      this.sendWithResidents(await outcome, (value) => ({ id, type: 'reply', question, value }));
    } catch (error) {
      this.send({ id, type: 'reply', question, failure: toFailure(error) });
    }
  }
}
