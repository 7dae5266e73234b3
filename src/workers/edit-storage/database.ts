import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { Bytes } from '../../bytes/arrays';
import { invalid } from '../../bytes/errors';

/*
 * The types in this file are the stored format, and name no type of the workspace, so that it cannot change by
 * accident. A change needs a new version, a reader for the old one, and a dump in `e2e/stored/`.
 */
const VERSION = 2;

export interface StoredStrings {
  bytes: Bytes;
  starts: Uint32Array;
  lengths: Uint32Array;
}

export interface StoredFile {
  size: number;
  /** Absent where the file had changed on disk before it could be read. */
  digest?: string;
}

/** The edits that were made to one archive. */
export interface StoredSet {
  id: string;
  /** Identifies the writer that stored the set last. */
  writer: string;
  /** `variety` is set for an archive that was started in the page. If that was for a mod, `name` is `mods/MOD/PLACE`. */
  archive: StoredFile & { name: string; variety?: string };
  /** The files that the archive has been saved as. `saves` has the details, in the same order. */
  savedFiles: StoredFile[];
  count: number;
  changedAt: number;
  addedCount: number;
  addedStrings: StoredStrings;
}

/** A start and an end. */
export type StoredRange = [number, number];

export interface StoredRow {
  entry: number;
  /** Identifies one edit. Every further change to the entry gets another value. */
  serial: number;
  /** The entry's `nameKey` on disk, and its raw name there. An added entry has neither. */
  key?: string;
  ownName?: StoredRange;
  name?: StoredRange;
  content?: StoredRange;
  baseline?: StoredRange;
  /** How many bytes at its start and its end the baseline shares with the content. They are left out of `baseline`. */
  shared?: [start: number, end: number];
  /** In place of `content`, a part of the page's `files`. */
  file?: StoredRange;
  className?: string;
  removed?: boolean;
}

/** Many edits in one value. Of two rows for an entry, that of the later page counts. */
export interface StoredPage {
  rows: StoredRow[];
  bytes: Bytes;
  files?: Blob;
}

/** What a saved file holds of the edits. */
export interface StoredSave {
  /** `key` is the entry's `nameKey` in the saved file, and absent if it is not in there. */
  rows: { entry: number; serial: number; key?: string; ownName?: Bytes; hasContent: boolean }[];
  /** A database's own strings, which edited records refer to, and which go when the original is overwritten. */
  ownStrings?: StoredStrings;
}

/** Version 1 had no archive names, and a value for each edit. Its sets stay as they are until they are restored. */
export interface SetV1 {
  id: string;
  fingerprint: string;
  count: number;
  changedAt: number;
  addedCount: number;
  addedStrings: Bytes[];
}

interface EditV1 {
  name?: Bytes;
  content?: Blob | Bytes;
  className?: string;
  baseline?: Bytes;
  removed?: boolean;
}

interface Schema extends DBSchema {
  sets: { key: string; value: StoredSet | SetV1 };
  pages: { key: [string, number]; value: StoredPage };
  saves: { key: [string, number]; value: StoredSave };
  edits: { key: [string, number]; value: EditV1 };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

export function openDatabase(): Promise<IDBPDatabase<Schema>> {
  opening ??= new Promise((resolve, reject) => {
    const request = openDB<Schema>('rummage-edits', VERSION, {
      upgrade(database, from) {
        if (from < 1) {
          database.createObjectStore('sets', { keyPath: 'id' });
          database.createObjectStore('edits');
        }
        database.createObjectStore('pages');
        database.createObjectStore('saves');
      },
      // The request goes on waiting, and succeeds once that tab has gone.
      blocked: () => reject(invalid('an older version of Rummage is open in another tab. Close that')),
      blocking: () => void request.then((database) => database.close()),
      terminated: () => {
        opening = undefined;
      },
    });
    request.then((database) => {
      opening = request;
      resolve(database);
    }, reject);
  });
  return opening;
}

export const keyRangeOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Infinity]);

export async function deleteSet(id: string): Promise<void> {
  const parts = ['pages', 'saves', 'edits'] as const;
  const transaction = (await openDatabase()).transaction(['sets', ...parts], 'readwrite');
  await Promise.all([
    transaction.objectStore('sets').delete(id),
    ...parts.map((part) => transaction.objectStore(part).delete(keyRangeOf(id))),
    transaction.done,
  ]);
}
