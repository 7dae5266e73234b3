import { unsupported } from '../bytes/errors';
import { type ByteSource, blobSource, joinedSource, memorySource, type SourceSpec } from '../bytes/source';
import type { Deflater } from '../codecs/deflate';
import type { TakeTurn } from '../model/job';

/** What the platform, a browser or Node, supplies to each thread. Pool tasks get it as their context. */
export interface Host {
  open(spec: SourceSpec): ByteSource;
  /** Gives a way to yield the thread to a read that belongs to no job, such as a seek in a huge entry. */
  joinTurns?(): TakeTurn;
  /** The platform's fastest deflater. */
  loadDeflater?(): Promise<Deflater>;
}

export function hostWith(openPath: (path: string, size: number) => ByteSource): Host {
  const open = (spec: SourceSpec): ByteSource => {
    if (spec instanceof Blob) return blobSource(spec);
    if ('held' in spec) return memorySource(spec.held);
    return 'parts' in spec ? joinedSource(spec.parts.map(open)) : openPath(spec.path, spec.size);
  };
  return { open };
}

/** Enough for the page, where every file is a blob. */
export const BLOB_HOST = hostWith(() => {
  throw unsupported('a path works only in Node');
});
