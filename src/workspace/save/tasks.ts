import { implode } from '../../archives/mpq/writing/implode';
import { createHasher, loadChecksums } from '../../codecs/checksums';
import { PAKO_DEFLATER, ZLIB_HEADER } from '../../codecs/deflate';
import { encodeLz4 } from '../../codecs/lz4';
import { packBatch } from '../../model/packing';
import type { Codec, PackBatch, PackedBatch } from '../../model/saving';
import type { Batch } from '../bulk/batch';
import type { OpenedEntry } from '../bulk/open-item';
import { visitBatch, visitContents } from '../bulk/visit-batch';
import type { Host } from '../host';
import { type Call, transferring } from '../service';

/** A header only hints at the level. Tools that tell zlib from other data by its first bytes all know this one. */
function withUsualHeader(stream: Uint8Array): Uint8Array {
  stream.set(ZLIB_HEADER);
  return stream;
}

export async function pack(batch: PackBatch, _call: Call, host: Host): Promise<PackedBatch> {
  const { zlib, part } = (await host.loadDeflater?.()) ?? PAKO_DEFLATER;
  const codecs: Record<Codec['id'], Codec['pack']> = {
    zlib: (bytes) => withUsualHeader(zlib(bytes)),
    'deflate part': part,
    lz4: encodeLz4,
    pkware: implode,
  };
  const result = packBatch(batch, (piece, index) => {
    const id = batch.codecs[index];
    return id && codecs[id](piece);
  });
  return transferring(result, [result.packed.buffer]);
}

/** The CRC-32 of each entry's content, or nothing for one that cannot be read. */
export async function sums(
  { batch, isHuge }: { batch: Batch; isHuge: boolean },
  call: Call,
  host: Host,
): Promise<(string | undefined)[]> {
  const { hex } = await loadChecksums();
  async function sumInChunks(entry: OpenedEntry): Promise<string> {
    const hasher = await createHasher('CRC-32');
    for await (const chunk of entry.stream()) {
      call.signal.throwIfAborted();
      hasher.update(chunk);
    }
    return hasher.digest();
  }
  const outcomes = await (isHuge
    ? visitBatch(batch, host, call, sumInChunks, { thorough: true })
    : visitContents(batch, host, call, (content) => hex('CRC-32', content), { thorough: true }));
  return outcomes.map((outcome) => (outcome.failure ? undefined : outcome.value));
}
