import type { Bytes } from '../bytes/arrays';
import type { Decoded } from './decoded';
import type { Bid } from './format';
import type { Job } from './job';
import type { ShapeKind, Shapes } from './shapes';
import type { Bitmap } from './shapes/picture';
import type { Scene } from './shapes/scene';
import type { TableChanges } from './shapes/table';

// In a file of their own, so that the library's declarations need nothing else of this one.
export type { Decoded, Setting } from './decoded';

export interface AssetCandidate {
  /** The first `HEAD_SIZE` bytes. */
  head: Bytes;
  size: number;
  /** With `/`. It may be a placeholder. */
  path: string;
}

/** What the archive around a file says about reading it. */
export interface ArchiveTraits {
  /** The code page that its text files are expected in. */
  codePage: string;
  /** An `Archive.game`. Absent for a file that stands alone. */
  game?: string;
}

/** Another file, as a file names it. */
export interface Reference {
  /** As the file spells it: in any case, with either slash, from the top of the stack or from the file's folder. */
  path: string;
  /** What the file is needed as, such as `texture`, `model`, `sprite` or `sound`. A game's rules go by it. */
  role: string;
  /** Set where nothing is wrong if the file is absent. */
  optional?: boolean;
  /** The path of the file that names it. The default is the file being decoded. */
  from?: string;
  /** The id of the game whose rules apply in a stack that has none, for a format that only one game uses. */
  game?: string;
  /** Other paths to try after `path`, in this order. */
  fallbacks?: readonly string[];
  /** Set where `path` is from the artist's machine. The nearest file of that name with this shape is then used, whatever its extension. */
  namesake?: ShapeKind;
}

/** What a decoder knows beside its bytes, and its one way to other files. */
export interface AssetContext extends ArchiveTraits, Pick<Job, 'signal' | 'progress'> {
  path: string;
  /** The user's choices by `Setting.id`; absent means the default. */
  settings: Readonly<Record<string, string | undefined>>;
  /** Set for a thumbnail: a decoder may then leave out all but one picture of at least this many pixels a side, or a map's models. */
  thumbnailSize?: number;
  /** Set for a conversion: text that cannot be read whole is then an error, and not a warning. */
  refusesLoss?: boolean;
  /** Set where a viewer is waiting. It shows this part, such as a map's ground, until the decoder has finished. */
  showEarly?(scene: Scene): Promise<void>;
  /** Set where nobody sees `Decoded.settings`, so a decoder need not look for their choices. */
  omitsSettings?: boolean;
  /** The paths that match a glob, in any case; at most `limit`. It scans the whole stack, so use `resolve` for a named file. */
  findSiblings(glob: string, limit: number): Promise<readonly string[]>;
  /** The paths of the files that were dropped by themselves beside the stack's archives. */
  companions(): Promise<string[]>;
  /** Shared by a file and all that it loads. `load` spends it on pictures; a model spends it on the textures inside it. */
  pixels: { spend(width: number, height: number): void };
  /** The path in the stack that a reference leads to. */
  resolve(reference: Reference): Promise<string | undefined>;
  /** The bytes of another file, by a reference or by its path in the stack. Nothing if it is absent. */
  read(target: Reference | string): Promise<Bytes | undefined>;
  /** Another file as a shape, whatever its format. Loading it again gives the same object, which must not be changed. */
  load<Kind extends ShapeKind>(target: Reference | string, kind: Kind): Promise<Decoded<Shapes[Kind]> | undefined>;
}

export type AssetDecoder<Kind extends ShapeKind> = (
  bytes: Bytes,
  context: AssetContext,
) => Promise<Decoded<Shapes[Kind]>>;

/** A file that has been written. */
export interface Encoded {
  bytes: Bytes;
  /** About what was left out or changed. */
  warnings: string[];
}

/** What a picture is written for. */
export interface PictureTarget extends Pick<AssetContext, 'path' | 'settings'> {
  /** The id of the game that will read it. */
  game?: string;
  /** That of the picture's own file. */
  hasAlphaChannel?: boolean;
  /** The file that it replaces, whose variety and mip levels it keeps. */
  replaced?: Bytes;
}

export type PictureEncoder = (bitmap: Bitmap, target: PictureTarget) => Promise<Encoded>;

export interface DecompiledSource {
  /** Strings keep the bytes that they have in the file. */
  bytes: Bytes;
  /** Says what the source lacks, if anything. */
  gap?: string;
}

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
  /**
   * The file with changes to its table, and all else as it was. It refuses a value that the format cannot hold.
   * `context.settings` has the value of every setting that the table was decoded with. The caller reads the result back.
   */
  editTable?(bytes: Bytes, context: AssetContext, changes: TableChanges): Promise<Bytes>;
  /** Set where its best shape is a summary of the file, or is drawn from other files. A converting export then keeps the file. */
  readonly staysInExport?: boolean;
  /** Writes a picture in this format, without loss wherever the format allows. `context` leads to files such as a palette. */
  encode?(bitmap: Bitmap, target: PictureTarget, context: AssetContext): Promise<Encoded>;
  /** For compiled code. Its source is what is searched, edited and converted. */
  decompile?(bytes: Bytes): Promise<DecompiledSource>;
  /** For Check: what the game would fail on, such as a syntax error. It is asked only of files with one of its extensions. */
  faults?(bytes: Bytes, context: AssetContext): Promise<string[]>;
  /** The other files that this one names, whether or not they exist. It is asked only of files with one of its extensions. */
  references?(bytes: Bytes, context: AssetContext): Promise<Reference[]>;
}
