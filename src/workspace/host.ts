import { unsupported } from '../bytes/errors';
import { type ByteSource, blobSource, joinedSource, memorySource, type SourceSpec } from '../bytes/source';

/** What a front supplies to every thread. It is the context of pool tasks. */
export interface Host {
  open(spec: SourceSpec): ByteSource;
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
  throw unsupported('only the command opens files by path');
});
