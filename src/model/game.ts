import type { Bytes } from '../bytes/arrays';
import type { Archive } from './archive';
import type { Reference } from './asset';
import type { CheckRule } from './check';
import type { GameList } from './game-list';
import type { RecordRules } from './record-rules';

/** An open archive, and its path among the files that came with it: just its name when it came alone. */
export interface FoundArchive {
  path: string;
  archive: Archive;
}

export interface Placement {
  found: FoundArchive;
  /** Off for what the game would not load together with the rest, such as a second mod. */
  enabled: boolean;
  /** Why it is off, as a sentence. */
  offReason?: string;
  /** The part of the game that it belongs to, for people: "Base game". */
  group?: string;
  /** The folder that its entries appear under, with a trailing slash. */
  mount?: string;
}

export interface Arrangement {
  /** From the bottom layer to the one that wins. */
  layers: Placement[];
  warnings: string[];
}

/** The files outside its archives that belong to a game's stack. */
export interface LooseRules {
  /** The folders that it reads beside its archives, in lower case and with a trailing slash. */
  folders: readonly string[];
  /** Whether a path, from the game's top folder on, is one that only this game has. Present where a mod is built from that folder. */
  isTypical?(path: string): boolean;
  /** Of the files that are dropped to be used on its entries, such as palettes. */
  extensions: readonly string[];
  /** The code page of its archives' names, and how a path on disk is spelled in it. */
  codePage: string;
  loadNameEncoder(): Promise<(path: string) => Bytes>;
}

/** The rows of a table file of the stack, as text. There are none if the file is absent. */
export type ReadTable = (path: string) => Promise<string[][]>;

/** Where a game looks for a file that the file at `from` names, in order. The path as it is named is tried after these. */
export type PathRule = (reference: Reference, from: string) => Promise<readonly string[]>;

/** How a game finds the files that its files name. */
export interface LinkRules {
  /** The rule is made for one stack, so it may keep what it has read. */
  pathRule(readTable: ReadTable): PathRule;
  /** What the game loads along with the file at `path`, though that file does not name it. */
  impliedBy?(path: string): Reference[];
  /** The archive that would hold a file which was not found, if it is not among `archives`, the names of the open ones. */
  unopenedArchiveOf?(reference: Reference, archives: readonly string[]): string | undefined;
}

/** For a game whose mods are a folder with a database and other archives. In any other game, a mod is one archive. */
export interface ModRules {
  /** The name of the mod that each archive belongs to. The game's own archives have none. */
  namesOf(archives: readonly FoundArchive[]): (string | undefined)[];
  /** The path of an archive inside a mod's folder. */
  placeOf(found: FoundArchive): string;
  /** The place of a new mod's database. */
  databaseOf(mod: string): string;
  /** The place of the archive in which the game looks for a file. */
  archiveFor(path: string): string | undefined;
}

/** The files that the overview of a map shows and leads to. Those that a map lacks are left out. */
export interface MapFiles {
  /** The first of these that decodes is the minimap. */
  pictures: readonly string[];
  parts: readonly { label: string; path: string; settings?: Record<string, string> }[];
}

export interface MapRules {
  /** The file that makes a stack a map. Its setting `part` gives a table of properties (`map`) and one of `players`. */
  summary: string;
  loadFiles(): Promise<MapFiles>;
}

/** What spans the files of one game. */
export interface Game {
  readonly id: string;
  readonly label: string;
  /** A game with no more than a family name, such as an MPQ that gives no hint, may join any stack of that family. */
  readonly family?: string;
  /** Present for a game with a database. */
  readonly recordRules?: RecordRules;
  /** Present for a game whose files name other files. */
  readonly linkRules?: LinkRules;
  /** The folders that its paths start with, in lower case and with a trailing slash. */
  readonly topFolders?: readonly string[];
  /** The extensions of the picture formats that it reads, the usual one first. An added PNG becomes one of these. */
  readonly pictureExtensions?: readonly string[];
  readonly looseRules?: LooseRules;
  readonly mapRules?: MapRules;
  /** That of the files, not part of the game, which describe its entries. */
  readonly definitionExtension?: string;
  readonly modRules?: ModRules;
  /** Present for a game whose items and the like are rows of tables, and not files. */
  loadLists?(): Promise<readonly GameList[]>;
  /** Its own rules for Check. */
  loadCheckRules?(): Promise<readonly CheckRule[]>;
  /** Whether an archive is a work of its own, like a map or a replay, which gets a stack to itself. */
  standsAlone?(found: FoundArchive): boolean;
  /** Whether an archive of this game's `family` belongs to this game, going by its name and its entries. */
  claims?(found: FoundArchive): boolean;
  /** Whether a file that is no archive has a say in the load order. */
  isOrderFile?(path: string): boolean;
  /** Puts archives in load order. Where the game has no rule, they keep the order given. */
  arrange(archives: readonly FoundArchive[], orderFiles: ReadonlyMap<string, Bytes>): Arrangement;
}
