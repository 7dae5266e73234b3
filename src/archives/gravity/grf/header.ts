import { type Bytes, hasSignature } from '../../../bytes/arrays';
import type { Region } from '../../../bytes/layout';
import { COUNT_BIAS, HEADER, SIGNATURE, WIDE_HEADER, WIDE_SIGNATURE, WIDE_VERSION } from '../common/layout';

export interface GrfHeader {
  version: number;
  /** From the start of the file. */
  tablePosition: number;
  /** Folders included. */
  rowCount: number;
  regions: Region[];
}

/** Some writers give a 0x300 archive the older header, whose seed then reads as an offset beyond this. */
const MAX_WIDE_OFFSET = 2 ** 40;

export const hasOfficialSignature = (head: Bytes): boolean =>
  hasSignature(head, SIGNATURE) || hasSignature(head, WIDE_SIGNATURE);

export function readGrfHeader(head: Bytes): GrfHeader {
  const narrow = HEADER.read(head);
  const wide = WIDE_HEADER.read(head);
  const isWide = wide.version === WIDE_VERSION && wide.tableOffset < MAX_WIDE_OFFSET;
  return {
    version: narrow.version,
    tablePosition: HEADER.size + (isWide ? wide : narrow).tableOffset,
    rowCount: isWide ? wide.entryCount : (narrow.biasedCount - narrow.seed - COUNT_BIAS) >>> 0,
    regions: [{ offset: 0, length: HEADER.size, label: 'header' }, ...(isWide ? WIDE_HEADER : HEADER).regions(head, 0)],
  };
}
