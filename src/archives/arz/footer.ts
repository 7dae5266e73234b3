import { MiB } from '../../bytes/limits';
import { type ByteSource, chunksOf, windowOn } from '../../bytes/source';
import { createHasher, sumAsHex } from '../../codecs/checksums';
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
  const spans = await Promise.all(
    covered.map(async ([what, sum, start, length]) => {
      return { what, expected: sumAsHex(sum), start, length, hasher: await createHasher('Adler-32') };
    }),
  );

  let offset = 0;
  for await (const chunk of chunksOf(windowOn(source, 0, end, 'the database'), CHUNK_SIZE)) {
    job.signal.throwIfAborted();
    for (const { start, length, hasher } of spans) {
      hasher.update(chunk.subarray(Math.max(0, start - offset), Math.max(0, start + length - offset)));
    }
    offset += chunk.length;
    job.progress(offset, end);
  }
  return spans.flatMap(({ what, expected, hasher }): ArchiveFinding[] => {
    const found = hasher.digest();
    const message = `the Adler-32 of the ${what} is ${found}, but the footer records ${expected}`;
    return found === expected ? [] : [{ severity: 'warning', message }];
  });
}
