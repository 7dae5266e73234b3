import { loadDecoder } from '../../archives';
import { type Bytes, standalone, viewOf } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { loadChecksums } from '../../codecs/checksums';
import { type Batch, type Outcome, sizesOf } from '../bulk/batch';
import { visitBatch } from '../bulk/visit-batch';
import type { Host } from '../host';
import { type Call, transferring } from '../service';
import { type ExportBatch, visitFiles } from './visit-files';
import { writeLocalHeader, type ZipMember } from './zip-records';

const LOCAL_HEADER_SIZE = 30;
const [ZLIB_HEADER_SIZE, ZLIB_TRAILER_SIZE] = [2, 4];
/** A record's text is about three times its packed size. Room that stays unused costs nothing, and growing costs a copy. */
const RECORD_TEXT_GROWTH = 4;
const MAX_BYTES_PER_CHARACTER = 3;

/** A run of ZIP members. Their offsets count from its start. */
export async function zipBatch(
  { time, ...files }: ExportBatch & { time: number },
  call: Call,
  host: Host,
): Promise<{ bytes: Bytes; outcomes: Outcome<Omit<ZipMember, 'path'>>[] }> {
  const { crc32, adler32 } = await loadChecksums();
  const { batch, paths } = files;
  const sizes = sizesOf(batch);
  const growth = (await loadDecoder(batch.origin.decoder)).records ? RECORD_TEXT_GROWTH : 1;
  const roomFor = (index: number): number =>
    LOCAL_HEADER_SIZE + paths[index].length * MAX_BYTES_PER_CHARACTER + sizes[index] * growth;
  const out = new ByteBuilder(paths.reduce((room, _, index) => room + roomFor(index), 0));
  const outcomes = await visitFiles(files, call, host, (file, path, zlibStream) => {
    // An archive may overstate a stream's length. One that ends in the content's Adler-32 has nothing after it.
    const isUsable =
      zlibStream &&
      zlibStream.length > ZLIB_HEADER_SIZE + ZLIB_TRAILER_SIZE &&
      zlibStream.length < file.length &&
      viewOf(zlibStream).getUint32(zlibStream.length - ZLIB_TRAILER_SIZE) === adler32(file);
    const deflated = isUsable ? zlibStream.subarray(ZLIB_HEADER_SIZE, -ZLIB_TRAILER_SIZE) : undefined;
    const member = { crc: crc32(file), size: file.length, deflatedSize: deflated?.length, offset: out.length };
    writeLocalHeader(out, { ...member, path }, time);
    out.bytes(deflated ?? file);
    return member;
  });
  const bytes = out.finish();
  return transferring({ bytes, outcomes }, [bytes.buffer]);
}

export async function readBatch(files: ExportBatch, call: Call, host: Host): Promise<Outcome<Bytes>[]> {
  // Always a copy: a decoder may hand out a buffer that it still uses.
  const outcomes = await visitFiles(files, call, host, (bytes) => bytes.slice());
  return transferring(
    outcomes,
    outcomes.flatMap((outcome) => (outcome.failure ? [] : [outcome.value.buffer])),
  );
}

/** Emits the chunks of a batch's files in order, and gives their sizes. */
export function streamBatch(batch: Batch, call: Call<Bytes>, host: Host): Promise<Outcome<number>[]> {
  return visitBatch(batch, host, call, async (entry) => {
    let size = 0;
    for await (const chunk of entry.streamFile()) {
      call.signal.throwIfAborted();
      size += chunk.length;
      await call.emit(standalone(chunk));
    }
    return size;
  });
}
