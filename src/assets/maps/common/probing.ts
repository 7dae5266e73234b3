import type { AssetCandidate } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { extensionOf } from '../../../model/paths';

const START_SIZE = 300;

/** A probe for a file without a signature: by its extension, or by a pattern over its first bytes, one character each. */
export const namedOrStarting =
  (extensions: readonly string[], pattern: RegExp) =>
  ({ head, path }: AssetCandidate): Bid =>
    extensions.includes(extensionOf(path)) || pattern.test(String.fromCharCode(...head.subarray(0, START_SIZE)))
      ? Bid.likely
      : Bid.none;
