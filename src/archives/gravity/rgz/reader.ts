import { type Bytes } from '../../../bytes/arrays';
import { damaged, RummageError } from '../../../bytes/errors';
import { type Region, regionsTouching } from '../../../bytes/layout';
import { checkLimit, LIMITS, MiB } from '../../../bytes/limits';
import { type ByteSource, spill, windowOn } from '../../../bytes/source';
import { Gunzipper, NotPlainGzip } from '../../../codecs/gunzip';
import { Inflater } from '../../../codecs/inflating-source';
import { type InflateEnd, inflateInto, startInflating } from '../../../codecs/zlib';
import type { Archive, EntryPlan } from '../../../model/archive';
import { type Candidate, type FormatOpenOptions } from '../../../model/format';
import type { Job } from '../../../model/job';
import { GAME } from '../common/game';
import { CODE_PAGE } from '../common/layout';
import { GZIP_HEADER, GZIP_TRAILER, MAX_UNPACKED_SIZE } from './layout';
import { LONGEST_RECORD_HEAD, RecordScanner, startsWithRecord } from './records';

const CHUNK_SIZE = 4 * MiB;
/** All of it is kept, so a few megabytes of zeros must not take gigabytes. */
const MAX_EXPANSION = 100;
const ALWAYS_ALLOWED = 256 * MiB;

/** Whether a gzip stream starts with a record of an RGZ. */
export function holdsRecords(head: Bytes): boolean {
  const start = new Uint8Array(LONGEST_RECORD_HEAD);
  const { written } = inflateInto(head, start, 'gzip');
  return startsWithRecord(start.subarray(0, written));
}

/** An RGZ is one gzip stream, so listing it means unpacking all of it. */
export async function openRgz(
  candidate: Candidate,
  { job }: FormatOpenOptions,
): Promise<Archive<EntryPlan, undefined>> {
  try {
    return await unpackRgz(candidate, new Gunzipper(candidate.source), job);
  } catch (error) {
    if (!(error instanceof NotPlainGzip)) throw error;
    // pako is slower, but it finds the cause, and gives what lies before a cut.
    return unpackRgz(candidate, new Inflater(candidate.source, startInflating('gzip')), job);
  }
}

async function unpackRgz(
  { source, head }: Candidate,
  inflater: Inflater | Gunzipper,
  job: Job,
): Promise<Archive<EntryPlan, undefined>> {
  const regions = GZIP_HEADER.regions(head, 0);
  const scanner = new RecordScanner();
  let isCut = false;

  async function* unpack(): AsyncGenerator<Bytes> {
    for (let hasMore = true; hasMore;) {
      job.signal.throwIfAborted();
      const output = new Uint8Array(CHUNK_SIZE);
      const { end, written } = await inflater.fill(output);
      checkIntact(end, scanner.length + written, inflater.consumed);
      const chunk = output.subarray(0, written);
      scanner.take(chunk);
      job.progress(inflater.consumed, source.size);
      yield chunk;
      isCut = end === 'cut';
      hasMore = end === 'full' || (isCut && written === CHUNK_SIZE);
    }
  }
  const spilled = await spill(unpack());
  const entries = scanner.toEntries();

  let loss: string | undefined;
  if (isCut || !(scanner.hasEnded || scanner.isBetweenRecords)) {
    const cut = `the file is cut short after ${scanner.length} unpacked bytes`;
    if (entries.count === 0) throw damaged(`${cut}, before its first entry. Copy or download it again`);
    loss = `${cut}, so entries may be missing${isCut ? ' and its checksum cannot be checked' : ''}`;
  }
  if (!isCut) regions.push(...(await trailerRegions(source, inflater.consumed)));

  return {
    kind: 'RGZ',
    game: GAME,
    codePage: CODE_PAGE,
    entries,
    warnings: [],
    loss,
    shared: undefined,
    spilled,
    plan: (entry) => ({ offset: scanner.offsets[entry], length: entries.sizes[entry], size: entries.sizes[entry] }),
    describe: () => [
      { label: 'Packing', text: 'gzip, as a whole' },
      { label: 'Unpacked stream', number: spilled.size, unit: 'bytes' },
    ],
    describeEntry: async (entry) => [
      { label: 'Packing', text: 'gzip, with the whole archive' },
      { label: 'Offset, unpacked', number: scanner.offsets[entry], unit: 'offset' },
    ],
    regions: async (start, end) => regionsTouching(regions, start, end),
  };
}

/** Damage may show long after it has begun to give wrong bytes, so no entry of such a stream can be trusted. */
function checkIntact(end: InflateEnd, unpacked: number, packed: number): void {
  checkLimit('the unpacked size', unpacked, MAX_UNPACKED_SIZE);
  checkLimit(`the unpacked size of its first ${packed} bytes`, unpacked, ALWAYS_ALLOWED + packed * MAX_EXPANSION);
  if (end === 'bad-checksum')
    throw damaged('the gzip stream does not match its CRC-32. Copy or download the file again');
  if (end === 'damaged') {
    throw damaged(`the gzip stream is damaged after ${unpacked} unpacked bytes. Copy or download the file again`);
  }
}

async function trailerRegions(source: ByteSource, streamEnd: number): Promise<Region[]> {
  const position = streamEnd - GZIP_TRAILER.size;
  return GZIP_TRAILER.regions(await source.read(position, GZIP_TRAILER.size), position);
}

export async function openRgzEntry(unpacked: ByteSource, { offset, size }: EntryPlan): Promise<ByteSource> {
  const present = unpacked.size - offset;
  if (present >= size) return windowOn(unpacked, offset, size, 'the entry');
  const partial = present > 0 && present <= LIMITS.assetBytes ? await unpacked.read(offset, present) : undefined;
  throw new RummageError('damaged', `the archive is cut short after ${present} of the entry's ${size} bytes`, partial);
}
