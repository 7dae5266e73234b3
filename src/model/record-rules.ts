import type { AssetContext, Decoded } from './asset';
import type { FieldGroups } from './field-groups';
import type { RecordFileRules } from './record-files';
import type { Field } from './records';
import type { Scene } from './shapes/scene';

/** A run of a game's text in one colour, given as `#rrggbb`. */
export interface Span {
  text: string;
  colour?: string;
}

/** A value that names a file. All of it is folded, as paths are compared. */
export interface RecordLink {
  path: string;
  /** For a resource: `path` is `mount` plus `entry`, and `archive` is the name of the file that should hold it. */
  resource?: { archive: string; mount: string; entry: string };
}

/** A stack, as far as finding a link's target takes. Files are numbers, and layers count from the bottom. */
export interface LayeredFiles {
  readonly layers: readonly { name: string; mount: string; archive: { records?: unknown } }[];
  /** The winning file at a path. */
  find(path: string): number | undefined;
  /** Every file of the same path, the winner first. */
  copiesOf(file: number): number[];
  layerIndexOf(file: number): number;
}

/** An entry of a list from which the game picks one at random. Its share is `weight` of `total`. */
export interface Weight {
  /** The field that holds the weight. */
  key: string;
  weight: number;
  total: number;
}

/** A record's weights, by the key of the field that names each entry. */
export type WeightsOf = (fields: readonly Field[]) => Map<string, Weight>;

/** The first value of one of a record's string fields. */
export type ValueOf = (key: string) => string | undefined;

/** What the strings in a game's records mean. A *tag* is a value that stands for a text in the player's language. */
export interface RecordRules {
  readonly files: RecordFileRules;
  /** The name of the game's own database. */
  readonly baseDatabase: string;
  /** Where the game keeps its texts, for telling the user what to add. */
  readonly textArchive: string;
  /** The language that stands in where a translation has gaps. */
  readonly baseLanguage: string;
  /** Every key that `nameOf` and `nameTagOf` look at. */
  readonly nameKeys: readonly string[];
  /** What tells most about a record at a glance: its picture, a tag that describes it, and plain facts. */
  readonly cardKeys: { icon: readonly string[]; text: readonly string[]; facts: readonly string[] };
  /** How a record is shown as a model. It has one if any of the fields `keys` is set. */
  readonly model: {
    keys: readonly string[];
    decode(fields: readonly Field[], context: AssetContext): Promise<Decoded<Scene>>;
  };

  parseLink(value: string): RecordLink | undefined;
  /** The file that a link leads to. */
  findTarget(files: LayeredFiles, link: RecordLink): number | undefined;
  /** For a link without a target: the archive to add, if none like it is open. Otherwise the link dangles. */
  unopenedArchiveOf(files: LayeredFiles, link: RecordLink): string | undefined;
  /** A link as the game's own tools write it, and any other value as it is. */
  spell(value: string): string;
  loadFieldGroups(): Promise<FieldGroups>;
  loadWeigher(): Promise<WeightsOf>;
  /** Which of an archive's entries hold tags. */
  tagEntries(entryCount: number, pathOf: (entry: number) => string): number[];
  /** A BCP 47 code, where the name of a text archive gives one away. */
  languageOf(archiveName: string): string | undefined;
  parseTags(text: string): [tag: string, markup: string][];
  render(markup: string): Span[];
  /** Whether a string under this key should be a tag that the texts define. */
  isTag(key: string, value: string): boolean;
  /** The tag that should name a record. */
  nameTagOf(valueOf: ValueOf): string | undefined;
  /** A record's whole name, as markup. */
  nameOf(valueOf: ValueOf, markupOf: (tag: string) => string | undefined): string | undefined;
}

export const plainText = (spans: readonly Span[]): string => spans.map(({ text }) => text).join('');
