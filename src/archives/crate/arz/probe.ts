import { Bid, type Candidate } from '../../../model/format';
import { footerOffset, GRIM_DAWN, HEADER, REVISION, TITAN_QUEST } from './layout';

/** The signature is only two small numbers, so the tables' places count as much. */
export function probeArz({ head, source }: Candidate): Bid {
  const padded = new Uint8Array(HEADER.size);
  padded.set(head.subarray(0, HEADER.size));
  const header = HEADER.read(padded);
  const signed =
    header.revision === REVISION && (header.version === GRIM_DAWN.version || header.version === TITAN_QUEST.version);
  const adjoining =
    header.recordTableOffset >= HEADER.size &&
    header.recordTableOffset + header.recordTableLength === header.stringTableOffset;
  const inside = footerOffset(header) <= source.size;
  if (signed) return adjoining ? Bid.certain : Bid.weak;
  return adjoining && inside && header.recordCount > 0 && header.recordTableLength > 0 ? Bid.weak : Bid.none;
}
