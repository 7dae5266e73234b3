import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { type Bytes, concat } from '../bytes/arrays';
import { invalid, RummageError, toFailure } from '../bytes/errors';
import { KiB } from '../bytes/limits';
import { copyOf } from '../bytes/source';
import { loadChecksums } from '../codecs/checksums';
import type { EntryEdit } from '../workspace/edits/layer-edits';
import type { Layer } from '../workspace/stack/layer';
import type { Workspace } from '../workspace/workspace';

/** The format of what is stored. A change needs a new number, and a migration in `upgrade`. */
const VERSION = 1;
const FINGERPRINTED_BYTES = 256 * KiB;

/** The edits that one page made to one archive. Two tabs never write to the same. */
export interface KeptEdits {
  id: string;
  fingerprint: string;
  count: number;
  changedAt: number;
  addedCount: number;
  addedStrings: Bytes[];
}

interface Schema extends DBSchema {
  sets: { key: string; value: KeptEdits; indexes: { fingerprint: string } };
  /** By set and entry, so that an edit writes only what it changed. */
  edits: { key: [string, number]; value: EntryEdit };
}

let database: Promise<IDBPDatabase<Schema>> | undefined;

function open(): Promise<IDBPDatabase<Schema>> {
  database ??= openDB<Schema>('rummage-edits', VERSION, {
    upgrade(created) {
      created.createObjectStore('sets', { keyPath: 'id' }).createIndex('fingerprint', 'fingerprint');
      created.createObjectStore('edits');
    },
  });
  return database;
}

interface Keeping {
  id: string;
  fingerprint: Promise<string>;
  /** What storage holds. */
  written: Map<number, EntryEdit>;
  /** The edits as they were when last saved to a file. */
  saved?: Map<number, EntryEdit>;
}

const keepings = new WeakMap<Layer, Keeping>();

function keepingOf(layer: Layer, { host }: Workspace): Keeping {
  // Directories lie at either end, so this tells one file from another whatever its name or date.
  const fingerprint = async (): Promise<string> => {
    const file = host.open(layer.input.source);
    const ends = [0, Math.max(0, file.size - FINGERPRINTED_BYTES)].map((offset) =>
      file.read(offset, FINGERPRINTED_BYTES),
    );
    const bytes = concat(await Promise.all(ends));
    const sum = (await loadChecksums()).hex('MD5', bytes);
    return `${file.size} ${layer.original.entries.count} ${sum}`;
  };
  const keeping = keepings.get(layer) ?? {
    id: `${Date.now()} ${Math.random()}`,
    fingerprint: fingerprint(),
    written: new Map(),
  };
  // Its failure is met by whoever needs it.
  keeping.fingerprint.catch(() => {});
  keepings.set(layer, keeping);
  return keeping;
}

const differingEntries = (a: ReadonlyMap<number, EntryEdit>, b: ReadonlyMap<number, EntryEdit>): number[] =>
  [...new Set([...a.keys(), ...b.keys()])].filter((entry) => a.get(entry) !== b.get(entry));

const rowsOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Infinity]);

let queue: Promise<unknown> = Promise.resolve();

/** Brings storage in line with the edits of every open archive. */
export function keepEdits(workspace: Workspace): Promise<void> {
  const { layers } = workspace;
  const turn = queue.then(async () => {
    for (const layer of layers)
      if (layer.edits.count > 0 || keepings.has(layer)) await keep(layer, keepingOf(layer, workspace));
  });
  queue = turn.catch(() => {});
  return turn.catch((error) => {
    throw new RummageError(
      'unreadable',
      `the edits could not be kept in the browser's storage, so a reload would lose them: ${toFailure(error).message}`,
    );
  });
}

async function keep({ edits }: Layer, keeping: Keeping): Promise<void> {
  const isSaved = keeping.saved && differingEntries(keeping.saved, edits.byEntry).length === 0;
  const wanted = new Map(isSaved ? [] : edits.byEntry);
  const { addedCount, addedStrings } = edits;
  const changed = differingEntries(wanted, keeping.written);
  if (changed.length === 0) return;
  const { id } = keeping;
  const set = {
    id,
    fingerprint: await keeping.fingerprint,
    count: wanted.size,
    changedAt: Date.now(),
    addedCount,
    addedStrings,
  };

  const transaction = (await open()).transaction(['sets', 'edits'], 'readwrite');
  const [sets, rows] = [transaction.objectStore('sets'), transaction.objectStore('edits')];
  const writes = changed.map((entry) => {
    const edit = wanted.get(entry);
    return edit ? rows.put(edit, [id, entry]) : rows.delete([id, entry]);
  });
  await Promise.all([...writes, wanted.size > 0 ? sets.put(set) : sets.delete(id), transaction.done]);
  keeping.written = wanted;
}

/** Edits that are in a saved file need no keeping, until they change again. */
export function markSaved(layer: Layer, saved: Map<number, EntryEdit>, workspace: Workspace): void {
  keepingOf(layer, workspace).saved = saved;
}

/** The latest edits that an earlier visit left for this archive. */
export async function findKept(layer: Layer, workspace: Workspace): Promise<KeptEdits | undefined> {
  const fingerprint = await keepingOf(layer, workspace).fingerprint;
  const inUse = new Set(workspace.layers.map((other) => keepings.get(other)?.id));
  const sets = await (await open()).getAllFromIndex('sets', 'fingerprint', fingerprint);
  return sets.filter(({ id }) => !inUse.has(id)).sort((a, b) => b.changedAt - a.changedAt)[0];
}

export async function discardKept(id: string): Promise<void> {
  const transaction = (await open()).transaction(['sets', 'edits'], 'readwrite');
  await Promise.all([
    transaction.objectStore('sets').delete(id),
    transaction.objectStore('edits').delete(rowsOf(id)),
    transaction.done,
  ]);
}

export async function restoreKept(id: string, layer: Layer, workspace: Workspace): Promise<void> {
  const store = await open();
  const [set, keys, values] = await Promise.all([
    store.get('sets', id),
    store.getAllKeys('edits', rowsOf(id)),
    store.getAll('edits', rowsOf(id)),
  ]);
  if (!set) throw invalid('these edits have been restored or discarded in another tab');
  // Added files are copied out, since their stored form goes when the old set does.
  const own = await Promise.all(
    values.map(async (edit) =>
      edit.content instanceof Blob ? { ...edit, content: await copyOf(edit.content) } : edit,
    ),
  );
  const { edits } = layer;
  if (edits.count + edits.addedCount + edits.addedStrings.length > 0) {
    throw invalid(
      `${layer.name} has been edited since it was opened. Close it and open it again to restore the earlier edits`,
    );
  }
  edits.addedCount = set.addedCount;
  for (const string of set.addedStrings) edits.addedStrings.push(string);
  workspace.history.perform({
    label: 'Restore edits',
    steps: keys.map(([, entry], index) => ({ layer, entry, after: own[index] })),
  });
  await keepEdits(workspace);
  await discardKept(id);
}
