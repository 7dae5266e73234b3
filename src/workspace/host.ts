import { unsupported } from '../bytes/errors';
import { type ByteSource, blobSource, type SourceSpec } from '../bytes/source';

/** What a front supplies to every thread. It is the context of pool tasks. */
export interface Host {
  open(spec: SourceSpec): ByteSource;
}

/** Enough for the page, where every source is a blob. */
export const BLOB_HOST: Host = {
  open(spec) {
    if (spec instanceof Blob) return blobSource(spec);
    throw unsupported('only the command opens files by path');
  },
};
