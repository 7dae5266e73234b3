import type { Bytes } from '../../bytes/arrays';

export interface Sound {
  bytes: Bytes;
}
