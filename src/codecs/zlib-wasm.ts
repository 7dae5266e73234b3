import { KiB } from '../bytes/limits';
import type { FastInflater } from './zlib';

/**
 * The exports of the WebAssembly zlib in the package zlib-streams, whose own wrapper offers only asynchronous streams.
 * They are not documented, so the package's version is pinned.
 */
interface Zlib {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  inflate_new(): number;
  inflate_init(stream: number): number;
  /** Gives the status in the top byte, and below it how much was written. */
  inflate_process(stream: number, from: number, length: number, to: number, room: number, flush: number): number;
  inflate_end(stream: number): number;
  deflate_new(): number;
  deflate_init_raw(stream: number, level: number): number;
  deflate_process: Zlib['inflate_process'];
  deflate_end(stream: number): number;
}

const Z_SYNC_FLUSH = 2;
const Z_FINISH = 4;
const Z_STREAM_END = 1;
/** Above this size `DecompressionStream` is faster. */
const MAXIMUM_SIZE = 256 * KiB;

export function wasmInflater({ exports }: WebAssembly.Instance): FastInflater {
  const zlib = exports as unknown as Zlib;
  const [from, to] = [zlib.malloc(MAXIMUM_SIZE), zlib.malloc(MAXIMUM_SIZE)];
  // The build's memory cannot grow, so this view stays valid.
  const heap = new Uint8Array(zlib.memory.buffer);
  return {
    maximumSize: MAXIMUM_SIZE,
    inflateInto(packed, output) {
      heap.set(packed, from);
      const stream = zlib.inflate_new();
      zlib.inflate_init(stream);
      const result = zlib.inflate_process(stream, from, packed.length, to, output.length, Z_FINISH);
      zlib.inflate_end(stream);
      if (result >> 24 !== Z_STREAM_END) return undefined;
      const written = result & 0xffffff;
      output.set(heap.subarray(to, to + written));
      return written;
    },
  };
}

/** `Deflater.part`, for parts of up to `size` bytes. */
export function wasmPartDeflater(
  { exports }: WebAssembly.Instance,
  size: number,
  usualLevel: number,
): (bytes: Uint8Array, level?: number) => Uint8Array {
  const zlib = exports as unknown as Zlib;
  // Content that does not shrink grows by far less than this.
  const room = size + (size >> 4);
  const [from, to] = [zlib.malloc(size), zlib.malloc(room)];
  const heap = new Uint8Array(zlib.memory.buffer);
  return (bytes, level = usualLevel) => {
    heap.subarray(from, from + size).set(bytes);
    const stream = zlib.deflate_new();
    zlib.deflate_init_raw(stream, level);
    const result = zlib.deflate_process(stream, from, bytes.length, to, room, Z_SYNC_FLUSH);
    zlib.deflate_end(stream);
    if (result >> 24 !== 0) throw new Error(`zlib failed to deflate, with status ${result >> 24}`);
    return heap.slice(to, to + result);
  };
}
