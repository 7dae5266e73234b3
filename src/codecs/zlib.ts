import {
  deflate as pakoDeflate,
  Z_BUF_ERROR,
  Z_FINISH,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
} from 'pako';
import { allocateFresh } from '../bytes/arena';
import { type Bytes, NO_BYTES } from '../bytes/arrays';
import { damaged, damagedAfter, type RummageError } from '../bytes/errors';
import { checkLimit, KiB, LIMITS } from '../bytes/limits';

/** Deflate never expands by more than this factor, so a larger stated size is refused before it is allocated. */
const MAX_EXPANSION = 1032;

const WINDOW_BITS = { zlib: 15, raw: -15, gzip: 31 } as const;
export type Framing = keyof typeof WINDOW_BITS;

/** How a run of the inflater ended. `full`: there is more to come than fits. `cut`: the input ran out. */
export type InflateEnd = 'complete' | 'full' | 'cut' | 'bad-checksum' | 'damaged';

export interface InflateResult {
  end: InflateEnd;
  written: number;
}

export interface InflateStep extends InflateResult {
  consumed: number;
}

export function startInflating(framing: Framing): ZStream {
  const stream = new ZStream();
  zlibInflateInit2(stream, WINDOW_BITS[framing]);
  return stream;
}

/** Runs `stream` until the input is used up or the output is full. Set `last` where the stream will not be resumed, which saves a copy. */
export function inflateStep(stream: ZStream, input: Uint8Array, output: Bytes, last = false): InflateStep {
  stream.input = input;
  stream.next_in = 0;
  stream.avail_in = input.length;
  stream.output = output;
  stream.next_out = 0;
  stream.avail_out = output.length;
  const status = zlibInflate(stream, last ? Z_FINISH : Z_NO_FLUSH);
  stream.input = stream.output = NO_BYTES;

  let end: InflateEnd = 'complete';
  if (status === Z_OK || status === Z_BUF_ERROR) end = stream.avail_in > 0 ? 'full' : 'cut';
  else if (status !== Z_STREAM_END) end = stream.msg === 'incorrect data check' ? 'bad-checksum' : 'damaged';
  return { end, consumed: stream.next_in, written: stream.next_out };
}

/**
 * The zlib that a platform offers, which is faster than pako. It cannot tell what is wrong with a stream: it gives
 * nothing for one that is damaged or does not fit, and pako then finds the cause.
 */
export interface FastInflater {
  /** The largest input and output that `inflateInto` takes. */
  maximumSize: number;
  /** Gives how much it wrote. */
  inflateInto(packed: Uint8Array, output: Bytes): number | undefined;
  /** For larger streams, in place of `DecompressionStream`. It gives at most `size` bytes. */
  inflateLarge?(packed: Bytes, size: number): Bytes | undefined;
}

let fast: FastInflater | undefined;

/** The first choice on a thread is final. Every inflater gives the same bytes, so it changes only the speed. */
export function chooseInflater(inflater: FastInflater): void {
  fast ??= inflater;
}

const fitsFast = (packedLength: number, size: number): boolean =>
  fast !== undefined && Math.max(packedLength, size) <= fast.maximumSize;

/** Inflates as much as fits into `output`, and tells how the stream ended. Bytes after the stream are ignored. */
export function inflateInto(packed: Uint8Array, output: Bytes, framing: Framing = 'zlib'): InflateResult {
  if (framing === 'zlib' && fitsFast(packed.length, output.length)) {
    const written = fast?.inflateInto(packed, output);
    if (written !== undefined) return { end: 'complete', written };
  }
  return inflateStep(startInflating(framing), packed, output, true);
}

/** The error for a stream that should have given `size` bytes. */
export function inflateError(end: InflateEnd, written: number, size: number, output?: Bytes): RummageError {
  const faults = {
    cut: `is cut short after ${written} of ${size} bytes`,
    full: `holds more than the stated ${size} bytes`,
    complete: `holds ${written} bytes, not the stated ${size}`,
    'bad-checksum': 'does not match its Adler-32 checksum',
    damaged: `is damaged after ${written} bytes`,
  };
  return damagedAfter(`the zlib stream ${faults[end]}`, output, written);
}

/** Below this size a `DecompressionStream` costs more to set up than it saves. */
const MIN_LARGE_SIZE = 24 * KiB;

/** Gives at most `size` bytes. For a damaged stream it gives nothing, or fails. */
async function inflateLarge(packed: Bytes, size: number): Promise<Bytes | undefined> {
  if (fast?.inflateLarge) return fast.inflateLarge(packed, size);
  const { readable, writable } = new DecompressionStream('deflate');
  const reader = readable.getReader();
  const writer = writable.getWriter();
  const output = new Uint8Array(size);
  let written = 0;
  // Input goes in by slices, because the stream inflates all it is given before anything can be counted.
  const feed = async (): Promise<void> => {
    for (let at = 0; at < packed.length; at += 128 * KiB) await writer.write(packed.subarray(at, at + 128 * KiB));
    await writer.close();
  };
  feed().catch(() => {});
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    if (written + chunk.value.length > size) return void (await reader.cancel());
    output.set(chunk.value, written);
    written += chunk.value.length;
  }
  return output.subarray(0, written);
}

/** Refuses a stated size that the stream could not reach, before anything is allocated for it. */
export function checkInflatedSize(packedLength: number, size: number): void {
  if (size > packedLength * MAX_EXPANSION) {
    throw damaged(`${packedLength} bytes of zlib data cannot hold the stated ${size} bytes`);
  }
}

/** Inflates a zlib stream to exactly `size` bytes. A faulty stream fails with what it held as `partial`. */
export async function inflate(packed: Bytes, size: number, allocate = allocateFresh): Promise<Bytes> {
  checkInflatedSize(packed.length, size);
  checkLimit('the unpacked size', size, LIMITS.pieceBytes);
  if (size >= MIN_LARGE_SIZE && !fitsFast(packed.length, size)) {
    const content = await inflateLarge(packed, size).catch(() => undefined);
    if (content?.length === size) return content;
  }
  const output = allocate(size);
  const { end, written } = inflateInto(packed, output);
  if (end !== 'complete' || written !== size) throw inflateError(end, written, size, output);
  return output;
}

/** Inflates a zlib stream whose unpacked size is not stored anywhere. */
export function inflateUnsized(packed: Uint8Array, limit: number): Bytes {
  const { content, isCut } = inflateAvailable(packed, limit);
  if (isCut) throw damaged(`the zlib stream is cut short after ${content.length} bytes`);
  return content;
}

/** The same for a stream that may be cut short. What it holds until the cut is exact. */
export function inflateAvailable(packed: Uint8Array, limit: number): { content: Bytes; isCut: boolean } {
  for (let capacity = packed.length * 8 + KiB; ; capacity *= 4) {
    const output = new Uint8Array(Math.min(capacity, limit + 1));
    const { end, written } = inflateInto(packed, output);
    checkLimit('the unpacked size', written, limit);
    const isCut = end === 'cut' && written < output.length;
    if (end === 'complete' || isCut) return { content: output.subarray(0, written), isCut };
    if (end !== 'cut' && end !== 'full') throw inflateError(end, written, written);
  }
}

export const deflate = (bytes: Uint8Array, level = 6): Bytes => pakoDeflate(bytes, { level });

/** Whether the bytes start with a zlib header of deflate with a 32 KiB window. */
export const hasZlibHeader = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x78 && (bytes[1] === 0x01 || bytes[1] === 0x5e || bytes[1] === 0x9c || bytes[1] === 0xda);
