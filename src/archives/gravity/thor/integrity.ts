import { byteStringAt } from '../../../bytes/byte-strings';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import type { ByteSource } from '../../../bytes/source';
import { createHasher, sumAsHex } from '../../../codecs/checksums';
import { decodeText } from '../../../codecs/text';
import type { Checksum } from '../../../model/archive';
import { readContent, streamContent } from '../../../model/content';
import { foldPath } from '../../../model/paths';
import type { GrfArchive } from '../common/archive';
import type { GrfDirectory } from '../common/directory';
import { openGrfEntry } from '../common/entry';
import { CODE_PAGE, INTEGRITY_NAME } from '../common/layout';
import { streamOf } from '../common/packing';

const LINE = /^(.+)=0x([\da-f]{1,8})[ \t]*$/gim;
/** How many entries are tried to learn what the sums cover. One of them may be damaged. */
const TRIALS = 3;

interface Sums {
  byEntry: Map<number, string>;
  /** GRF Editor sums the packed streams, and Thor's own tool the contents. */
  coverStreams: boolean;
}

/** The CRC-32s in a patch's `data.integrity`, which is read when they are first asked for. */
export function integritySums(
  source: ByteSource,
  archive: GrfArchive,
  directory: GrfDirectory,
): GrfArchive['advisoryChecksums'] {
  const listEntry = directory.find(INTEGRITY_NAME);
  if (listEntry === undefined) return undefined;

  async function streamMatches(entry: number, expected: string): Promise<boolean> {
    const hasher = await createHasher('CRC-32');
    try {
      for await (const chunk of streamContent(streamOf(source, archive.plan(entry)))) hasher.update(chunk);
    } catch {
      return false;
    }
    return hasher.digest() === expected;
  }

  async function load(list: number): Promise<Sums> {
    checkLimit('the size', archive.entries.sizes[list], LIMITS.assetBytes);
    const content = await readContent(await openGrfEntry(source, archive.plan(list), archive.shared));
    const lines = decodeText(content, CODE_PAGE).matchAll(LINE);
    const byPath = new Map(Array.from(lines, ([, path, sum]) => [foldPath(path), sumAsHex(Number.parseInt(sum, 16))]));
    const byEntry = new Map<number, string>();
    for (let entry = 0; entry < archive.entries.count; entry++) {
      const sum = byPath.get(foldPath(decodeText(byteStringAt(archive.entries.names, entry), CODE_PAGE)));
      if (sum) byEntry.set(entry, sum);
    }
    const trials = [...byEntry].filter(([entry]) => archive.entries.sizes[entry] > 0).slice(0, TRIALS);
    const matches = await Promise.all(trials.map(([entry, sum]) => streamMatches(entry, sum)));
    return { byEntry, coverStreams: matches.includes(true) };
  }

  let loading: Promise<Sums | undefined> | undefined;
  return async (entry): Promise<Checksum[]> => {
    // An unreadable list is ignored here, since Verify reports it like any other damaged entry.
    loading ??= load(listEntry).catch(() => undefined);
    const sums = await loading;
    const expected = sums?.byEntry.get(entry);
    if (!expected || (sums?.coverStreams && (await streamMatches(entry, expected)))) return [];
    return [{ algorithm: 'CRC-32', expected }];
  };
}
