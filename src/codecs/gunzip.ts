import { type Bytes, NO_BYTES } from '../bytes/arrays';
import { KiB, MiB } from '../bytes/limits';
import { type ByteSource, chunksOf } from '../bytes/source';

/** The stream inflates all that it is given before anything can be counted, so it is given little at a time. */
const SLICE_SIZE = 64 * KiB;

/** The platform could not unpack a file as one whole gzip stream. It does not tell why. */
export class NotPlainGzip extends Error {}

/** An `Inflater` for a file that is exactly one intact gzip stream, at the platform's speed. */
export class Gunzipper {
  consumed = 0;
  private readonly reader: ReadableStreamDefaultReader<Bytes>;
  private rest = NO_BYTES;

  constructor(source: ByteSource) {
    const { readable, writable } = new DecompressionStream('gzip');
    const writer = writable.getWriter();
    this.reader = readable.getReader();
    this.feed(source, writer).catch((error) => writer.abort(error).catch(() => {}));
  }

  async fill(output: Bytes): Promise<{ end: 'full' | 'complete'; written: number }> {
    for (let written = 0; ;) {
      const part = this.rest.subarray(0, output.length - written);
      output.set(part, written);
      written += part.length;
      this.rest = this.rest.subarray(part.length);
      if (this.rest.length > 0) return { end: 'full', written };
      const { value } = await this.reader.read().catch(() => Promise.reject(new NotPlainGzip()));
      if (!value) return { end: 'complete', written };
      this.rest = value;
    }
  }

  private async feed(source: ByteSource, writer: WritableStreamDefaultWriter<Bytes>): Promise<void> {
    for await (const chunk of chunksOf(source, 2 * MiB)) {
      for (let at = 0; at < chunk.length; at += SLICE_SIZE) {
        const slice = chunk.subarray(at, at + SLICE_SIZE);
        this.consumed += slice.length;
        await writer.write(slice);
      }
    }
    await writer.close();
  }
}
