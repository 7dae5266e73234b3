import { NO_BYTES } from '../../bytes/arrays';
import { MiB } from '../../bytes/limits';
import { type ByteSource, chunksOf, windowOn } from '../../bytes/source';
import { joinAdler32, loadChecksums, sumAsHex } from '../../codecs/checksums';
import type { ArchiveFinding } from '../../model/archive';
import type { Job } from '../../model/job';
import { FOOTER, footerOffset, HEADER, type Header } from './layout';

const CHUNK_SIZE = 8 * MiB;

/** The games never compare these sums, and some tools leave them stale or out, so a mismatch is a warning. */
export async function verifyFooter(source: ByteSource, header: Header, job: Job): Promise<ArchiveFinding[]> {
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

  // The ranges overlap, so the file is summed once, in pieces that each lie wholly inside or outside any range.
  const { adler32 } = await loadChecksums();
  const edges = covered.flatMap(([, , start, length]) => [start, start + length]).sort((a, b) => a - b);
  const found = covered.map(() => adler32(NO_BYTES));
  let offset = 0;
  for await (const chunk of chunksOf(windowOn(source, 0, end, 'the database'), CHUNK_SIZE)) {
    job.signal.throwIfAborted();
    const cuts = edges.filter((edge) => edge > offset && edge < offset + chunk.length).map((edge) => edge - offset);
    [0, ...cuts].forEach((from, index) => {
      const piece = chunk.subarray(from, cuts[index]);
      const sum = adler32(piece);
      covered.forEach(([, , start, length], range) => {
        const isInside = offset + from >= start && offset + from < start + length;
        if (isInside) found[range] = joinAdler32(found[range], sum, piece.length);
      });
    });
    offset += chunk.length;
    job.progress(offset, end);
  }
  return covered.flatMap(([what, expected], range): ArchiveFinding[] => {
    const message = `the Adler-32 of the ${what} is ${sumAsHex(found[range])}, but the footer records ${sumAsHex(expected)}`;
    return found[range] === expected ? [] : [{ severity: 'warning', message }];
  });
}
