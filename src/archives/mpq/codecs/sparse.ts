import { viewOf } from '../../../bytes/arrays';
import type { Unpacked } from './unpacked';

const LITERAL = 0x80;
/** Both kinds of stream start with their unpacked size. */
const SIZE_LENGTH = 4;

/** Expands literals and runs of zeros into `output`, which starts as zeros. Returns how much of it was covered. */
export function expandZeroRuns(packed: Uint8Array, output: Uint8Array, shortestRun: number): number {
  let written = 0;
  for (let at = SIZE_LENGTH; at < packed.length && written < output.length;) {
    const control = packed[at++];
    if (control < LITERAL) {
      written += control + shortestRun;
      continue;
    }
    const end = Math.min(at + control - LITERAL + 1, packed.length);
    while (at < end && written < output.length) output[written++] = packed[at++];
  }
  return Math.min(written, output.length);
}

export function unpackSparse(packed: Uint8Array, output: Uint8Array): Unpacked {
  if (packed.length < SIZE_LENGTH) return { end: 'cut', written: 0 };
  const size = viewOf(packed).getUint32(0);
  const written = expandZeroRuns(packed, output.subarray(0, size), 3);
  if (size > output.length) return { end: 'full', written };
  return { end: written < size ? 'cut' : 'complete', written };
}
