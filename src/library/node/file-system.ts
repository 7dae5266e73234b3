import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import type { Bytes } from '../../bytes/arrays';
import { concerning, invalid, RummageError } from '../../bytes/errors';
import { type ByteSource, changedOnDisk, lengthWithin, type SourceSpec } from '../../bytes/source';
import { chooseInflater } from '../../codecs/zlib';
import { type Host, hostWith } from '../../workspace/host';
import { NODE_INFLATER } from './node-inflater';

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** The system's reason, without Node's codes and call names. */
export function explainSystemError(error: unknown): unknown {
  const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
  return reason ? new RummageError('unreadable', reason) : error;
}

/** Runs a file system call, and names `path` if it fails. */
export function onPath<T>(path: string, call: () => T): T {
  try {
    return call();
  } catch (error) {
    throw concerning(path, explainSystemError(error));
  }
}

export function specOfFile(path: string): SourceSpec {
  const stats = onPath(path, () => statSync(path));
  if (!stats.isFile())
    throw invalid(`${path}: this is ${stats.isDirectory() ? 'a folder' : 'a pipe or device'}, not a file`);
  return { path, size: stats.size };
}

/** Opens the file for each read, which is cheap beside the size of the reads and leaves nothing to close. */
function fileSource(path: string, size: number): ByteSource {
  const read = (offset: number, length: number): Bytes => {
    const descriptor = openSync(path, 'r');
    try {
      if (fstatSync(descriptor).size !== size) throw changedOnDisk();
      const bytes = new Uint8Array(lengthWithin(size, offset, length));
      for (let done = 0; done < bytes.length;) {
        const count = readSync(descriptor, bytes, done, bytes.length - done, offset + done);
        if (count === 0) throw changedOnDisk();
        done += count;
      }
      return bytes;
    } finally {
      closeSync(descriptor);
    }
  };
  return {
    size,
    async read(offset, length) {
      try {
        return read(offset, length);
      } catch (error) {
        throw explainSystemError(error);
      }
    },
  };
}

/** Readies this thread to decode with what Node offers. */
export function startNodeHost(): Host {
  chooseInflater(NODE_INFLATER);
  return { ...hostWith(fileSource), loadDeflater: async () => (await import('./node-deflater')).NODE_DEFLATER };
}
