import { invalid } from '../bytes/errors';
import { type Job, type TakeTurn, UNWATCHED } from '../model/job';

export type CallBack = (name: string, args: unknown[]) => Promise<unknown>;

/** A running call, as the method that serves it sees it. */
export interface Call<Piece = never> extends Job {
  /** Hands the caller a piece of the result, and resolves once it has been dealt with. */
  emit(piece: Piece): Promise<void>;
  /** Runs one of the caller's `callbacks`. See `callbacksOf`. */
  callBack?: CallBack;
}

export interface CallOptions<Piece = never> {
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
  onPiece?(piece: Piece): void | Promise<void>;
  /** Functions that the method may call on the caller's thread. Their arguments and results are plain data. */
  callbacks?: object;
  /** Set for a call that may be slow but never hangs. Cancelling it then never costs another call its work. */
  endsByItself?: boolean;
}

/**
 * Modules of methods that may run on another thread, each loaded on first use.
 * A method is `(input, call, context) => result`; its input, pieces and result are plain data.
 */
export type Service = Record<string, () => Promise<object>>;

type Method = (input: unknown, call: Call<unknown>, context: unknown) => unknown;

type Remote<Local> = Local extends (input: infer Input, call: infer Running, context: never) => infer Result
  ? (input: Input, options?: CallOptions<Running extends Call<infer Piece> ? Piece : never>) => Promise<Awaited<Result>>
  : never;

/** A service as its callers see it: `client.group.method(input, options)`. */
export type Client<S extends Service> = {
  [Group in keyof S]: {
    [Name in keyof Awaited<ReturnType<S[Group]>>]: Remote<Awaited<ReturnType<S[Group]>>[Name]>;
  };
};

export interface Request {
  group: string;
  method: string;
  input: unknown;
}

export type Invoke = (request: Request, options: CallOptions<unknown>) => Promise<unknown>;

const byName = <T>(member: (name: string) => T): object => new Proxy({}, { get: (_, name) => member(String(name)) });

/** Functions of any name that are all served by `callBack`. */
export const callbacksOf = <Callbacks>({ callBack }: Pick<Call, 'callBack'>): Callbacks =>
  byName(
    (name) =>
      (...args: unknown[]) =>
        callBack?.(name, args) ?? runCallback(undefined, name, args),
  ) as Callbacks;

export async function runCallback(callbacks: object | undefined, name: string, args: unknown[]): Promise<unknown> {
  const callback = (callbacks as Record<string, (...args: unknown[]) => unknown> | undefined)?.[name];
  if (!callback) throw invalid(`there is no callback named ${name}`);
  return callback(...args);
}

export function clientOf<S extends Service>(invoke: Invoke): Client<S> {
  return byName((group) =>
    byName(
      (method) =>
        (input: unknown, options: CallOptions<unknown> = {}) =>
          invoke({ group, method, input }, options),
    ),
  ) as Client<S>;
}

/** Serves calls on this thread. */
export function invokeLocally(service: Service, context: unknown, joinTurns?: () => TakeTurn): Invoke {
  return async (
    { group, method, input },
    { signal = UNWATCHED.signal, onProgress = UNWATCHED.progress, onPiece, callbacks },
  ) => {
    const serve = ((await service[group]()) as Record<string, Method | undefined>)[method];
    if (!serve) throw invalid(`there is no call named ${group}.${method}`);
    signal.throwIfAborted();
    const emit = async (piece: unknown): Promise<void> => onPiece?.(piece);
    const callBack: CallBack = (name, args) => runCallback(callbacks, name, args);
    return serve(input, { signal, progress: onProgress, takeTurn: joinTurns?.(), emit, callBack }, context);
  };
}

const transfers = new WeakMap<object, ArrayBuffer[]>();

/** Marks buffers in an input, a result or a piece to be moved to the other thread, not copied. Nothing here may use them again. */
export function transferring<T extends object>(value: T, buffers: ArrayBuffer[]): T {
  transfers.set(value, buffers);
  return value;
}

export const transfersOf = (value: unknown): ArrayBuffer[] =>
  (typeof value === 'object' && value !== null && transfers.get(value)) || [];

const residents = new WeakSet<object>();

/** Marks a part of many inputs, which never changes, to be sent to each thread once. There it stays the same object. */
export function resident<T>(value: T): T {
  if (typeof value === 'object' && value !== null) residents.add(value);
  return value;
}

export const isResident = (value: object): boolean => residents.has(value);
