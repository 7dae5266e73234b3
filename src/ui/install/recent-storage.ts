import { type DBSchema, type IDBPDatabase, openDB } from 'idb';

/** The format of what is stored. A change needs a new number, and a migration in `upgrade`. */
const VERSION = 1;
const MAX_COUNT = 8;

/** Files and folders that were opened together. A handle is a way back to a file, and holds none of its content. */
export interface RecentFile {
  id: number;
  handles: FileSystemHandle[];
}

interface Schema extends DBSchema {
  recent: { key: number; value: RecentFile };
}

let database: Promise<IDBPDatabase<Schema>> | undefined;

const open = (): Promise<IDBPDatabase<Schema>> =>
  (database ??= openDB<Schema>('rummage-recent', VERSION, {
    upgrade: (created) => void created.createObjectStore('recent', { keyPath: 'id' }),
  }));

/** The latest first. */
export const listRecent = async (): Promise<RecentFile[]> => (await (await open()).getAll('recent')).reverse();

export const forget = async ({ id }: RecentFile): Promise<void> => (await open()).delete('recent', id);

async function areSame(a: FileSystemHandle[], b: FileSystemHandle[]): Promise<boolean> {
  if (a.length !== b.length) return false;
  return (await Promise.all(a.map((handle, index) => handle.isSameEntry(b[index])))).every(Boolean);
}

export async function storeRecent(handles: FileSystemHandle[]): Promise<void> {
  let count = 1;
  for (const earlier of await listRecent()) {
    if ((await areSame(earlier.handles, handles)) || ++count > MAX_COUNT) await forget(earlier);
  }
  await (await open()).put('recent', { id: Date.now(), handles });
}
