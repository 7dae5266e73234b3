import { hasSignature } from '../../bytes/arrays';
import { Bid, type Candidate } from '../../model/format';
import { WARCRAFT_SIGNATURE } from './common/layout';
import { containerAtStart } from './containers/containers';
import { signatureOffsets } from './tables/header-search';

export function probeMpq(candidate: Candidate): Bid {
  const [first] = signatureOffsets(candidate.head);
  if (first === 0 || hasSignature(candidate.head, WARCRAFT_SIGNATURE)) return Bid.certain;
  if (containerAtStart(candidate)) return Bid.likely;
  // Further in, it may as well be the first file of another kind of archive.
  return first === undefined ? Bid.none : Bid.weak;
}
