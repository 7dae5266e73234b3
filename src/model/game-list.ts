import type { Bytes } from '../bytes/arrays';
import type { AssetContext, Reference } from './asset';

/** The way to a stack's files, by their whole paths. */
export type StackReader = Pick<AssetContext, 'signal' | 'findSiblings' | 'resolve' | 'read' | 'load'>;

/** A thing of a game that has no file of its own, such as an item. */
export interface ListEntry {
  id: number;
  name: string;
  /** The path of the table that defines it. */
  table: string;
  /** Its files. The one with the role `icon` stands for it. */
  references: Reference[];
}

/** What a copy of an entry has of its own. `fileName` is the name of its files, without a folder or an extension. */
export interface NewEntry {
  id: number;
  name: string;
  fileName: string;
}

/** All things of one kind that a game's tables define. */
export interface GameList {
  readonly id: string;
  /** In the plural and the singular: "Items", "item". */
  readonly label: string;
  readonly noun: string;
  /** The file to open while there are no entries. */
  readonly source: string;
  /** In the order of their ids. */
  read(stack: StackReader): Promise<ListEntry[]>;
  /** The files to add or replace so that there is a new entry like `original`. */
  copy?(stack: StackReader, original: ListEntry, entry: NewEntry): Promise<{ path: string; bytes: Bytes }[]>;
}
