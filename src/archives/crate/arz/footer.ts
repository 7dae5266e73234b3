import { NO_BYTES } from '../../../bytes/arrays';
import { MiB } from '../../../bytes/limits';
import { type ByteSource, chunksOf, windowOn } from '../../../bytes/source';
import { joinAdler32, loadChecksums, sumAsHex } from '../../../codecs/checksums';
import type { ArchiveFinding } from '../../../model/archive';
import type { Job } from '../../../model/job';
import { type ArzHeader, FOOTER, footerOffset, HEADER } from './layout';

const CHUNK_SIZE = 8 * MiB;

/** The games never compare these sums, and some tools leave them stale or out, so a mismatch is a warning. */
export async function verifyFooter(source: ByteSource, header: ArzHeader, job: Job): Promise<ArchiveFinding[]> {
  const end = footerOffset(header);
  const footer = await source.read(end, FOOTER.size);
  if (footer.length < FOOTER.size) {
    return [{ severity: 'warning', message: 'the footer with the four checksums is missing' }];
  }
  const sums = FOOTER.read(footer);
  const covered: [what: string, sum: number, start: number, length: number][] = [
    ['whole file', sums.fileSum, 0, end],
    ['string table', sums.stringTableSum, header.stringTableOffset, header.stringTableLength],
    ['record data', sums.recordDataSum, HEADER.size, header.recordTableOffset - HEADER.size],
    ['record table', sums.recordTableSum, header.recordTableOffset, header.recordTableLength],
  ];
  const ranges = covered.map(([, , start, length]) => ({ start, end: start + length }));
  const found = await sumRanges(windowOn(source, 0, end, 'the database'), ranges, job);
  return covered.flatMap(([what, expected], range): ArchiveFinding[] => {
    const message = `the Adler-32 of the ${what} is ${sumAsHex(found[range])}, but the footer records ${sumAsHex(expected)}`;
    return found[range] === expected ? [] : [{ severity: 'warning', message }];
  });
}

/** The ranges overlap, so the file is summed once, in pieces that each lie wholly inside or outside any range. */
async function sumRanges(
  source: ByteSource,
  ranges: readonly { start: number; end: number }[],
  job: Job,
): Promise<number[]> {
  const { adler32 } = await loadChecksums();
  const edges = ranges.flatMap(({ start, end }) => [start, end]).sort((a, b) => a - b);
  const sums = ranges.map(() => adler32(NO_BYTES));
  const add = (piece: Uint8Array, at: number): void => {
    const sum = adler32(piece);
    ranges.forEach(({ start, end }, index) => {
      if (at >= start && at < end) sums[index] = joinAdler32(sums[index], sum, piece.length);
    });
  };
  let offset = 0;
  for await (const chunk of chunksOf(source, CHUNK_SIZE)) {
    job.signal.throwIfAborted();
    const cuts = edges.filter((edge) => edge > offset && edge < offset + chunk.length).map((edge) => edge - offset);
    for (const [index, from] of [0, ...cuts].entries()) add(chunk.subarray(from, cuts[index]), offset + from);
    offset += chunk.length;
    job.progress(offset, source.size);
  }
  return sums;
}
