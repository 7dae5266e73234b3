import { Deflate } from 'pako';
import { MiB } from '../../../bytes/limits';

/** Content is packed in slices of this size, so that Cancel and progress respond between them. */
const SLICE_SIZE = MiB;

/** Makes one zlib or gzip stream out of pieces. */
export class Deflater {
  private readonly stream: Deflate;
  private readonly ready: Uint8Array[] = [];

  constructor(
    private readonly output: (packed: Uint8Array) => Promise<void>,
    framing: 'zlib' | 'gzip',
  ) {
    this.stream = new Deflate({ gzip: framing === 'gzip' });
    this.stream.onData = (packed) => this.ready.push(packed);
  }

  async put(bytes: Uint8Array, isLast = false): Promise<void> {
    this.stream.push(bytes, isLast);
    for (const packed of this.ready.splice(0)) await this.output(packed);
  }

  /** Returns the length of the content. */
  async putAll(content: AsyncIterable<Uint8Array>, count: (length: number) => void): Promise<number> {
    let size = 0;
    for await (const chunk of content) {
      for (let at = 0; at < chunk.length; at += SLICE_SIZE) {
        const slice = chunk.subarray(at, at + SLICE_SIZE);
        count(slice.length);
        await this.put(slice);
      }
      size += chunk.length;
    }
    return size;
  }
}
