import type { Bytes } from '../bytes/arrays';
import type { Bid } from './format';
import type { ShapeKind, Shapes } from './shapes';

export interface AssetCandidate {
  /** The first `HEAD_SIZE` bytes. */
  head: Bytes;
  size: number;
  /** With `/`. It may be a placeholder. */
  path: string;
}

/** A choice that changes how a file is decoded. The page shows it above the viewer and decodes again on a change. */
export interface Setting {
  id: string;
  label: string;
  value: string;
  choices: { value: string; label: string }[];
}

/** What the archive around a file says about reading it. */
export interface ArchiveTraits {
  /** The code page that its text files are expected in. */
  codePage: string;
  /** An `Archive.game`. Absent for a file that stands alone. */
  game?: string;
}

export interface AssetContext extends ArchiveTraits {
  path: string;
  /** The user's choices by `Setting.id`; absent means the default. */
  settings: Readonly<Record<string, string | undefined>>;
  /** Set for a thumbnail: a decoder may then leave out all but one picture of at least this many pixels a side. */
  thumbnailSize?: number;
  /** Set for a conversion: text that cannot be read whole is then an error, and not a warning. */
  refusesLoss?: boolean;
  /** The paths of the stack that match a glob over the whole path, in any case; at most `limit`. */
  findSiblings(glob: string, limit: number): Promise<string[]>;
  /** The paths of the files that were dropped by themselves beside the stack's archives. */
  companions?: readonly string[];
  /** Another file of the stack, by its path in any case. */
  readSibling(path: string): Promise<Bytes | undefined>;
}

export interface Decoded<Shape> {
  shape: Shape;
  settings?: Setting[];
  /** What was missing or damaged without spoiling the rest. */
  warnings?: string[];
}

export type AssetDecoder<Kind extends ShapeKind> = (
  bytes: Bytes,
  context: AssetContext,
) => Promise<Decoded<Shapes[Kind]>>;

/** One kind of file inside archives. This descriptor is always loaded; each decoder imports its code on first use. */
export interface AssetFormat {
  readonly id: string;
  /** For people: "BLP texture". */
  readonly label: string;
  /** Lower case, without the dot. */
  readonly extensions: readonly string[];
  probe(candidate: AssetCandidate): Bid;
  /** The shapes it can take, the best view first. */
  readonly decoders: { readonly [Kind in ShapeKind]?: AssetDecoder<Kind> };
}
