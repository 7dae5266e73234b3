import type { Bytes } from '../../bytes/arrays';
import { RummageError, toFailure } from '../../bytes/errors';

/** Somewhere on the user's computer that a file is streamed to. */
export interface Sink {
  write(chunk: Bytes): Promise<void>;
  close(): Promise<void>;
  /** Leaves nothing half-written behind. */
  discard(): Promise<void>;
}

/** The browser's own words for a full disk or a refusal mean little to users. */
export function explainWriteError(name: string, error: unknown): unknown {
  if (!(error instanceof DOMException || error instanceof TypeError) || error.name === 'AbortError') return error;
  const causes: Record<string, string | undefined> = {
    NotAllowedError: 'the browser was not given permission to write there',
    NotFoundError: 'the folder has been moved or deleted',
  };
  return new RummageError(
    'unreadable',
    `${name} could not be written: ${causes[error.name] ?? toFailure(error).message}`,
  );
}

export async function fileSink(
  handle: FileSystemFileHandle,
  remove: () => Promise<unknown> | undefined,
): Promise<Sink> {
  const writable = await handle.createWritable();
  return {
    write: (chunk) => writable.write(chunk),
    close: () => writable.close(),
    async discard() {
      await Promise.allSettled([writable.abort()]);
      await Promise.allSettled([remove()]);
    },
  };
}

/** Keeps the file only if `produce` gets to its end. */
export async function fill<T>(name: string, sink: Sink, produce: (write: Sink['write']) => Promise<T>): Promise<T> {
  const explain = (error: unknown): never => {
    throw explainWriteError(name, error);
  };
  try {
    const result = await produce((chunk) => sink.write(chunk).catch(explain));
    await sink.close().catch(explain);
    return result;
  } catch (error) {
    await sink.discard();
    throw error;
  }
}
