import { mpq } from '../archives/mpq';
import { BLOCK_TABLE_KEY, classicHashes, decrypt, encrypt, HASH_TABLE_KEY } from '../archives/mpq/common/cipher';
import { findNameClues } from '../archives/mpq/names/clues';
import type { Recipe } from '../archives/mpq/writing/recipe';
import { type Bytes, utf8, viewOf } from '../bytes/arrays';
import { writeToMemory } from '../bytes/target';
import type { NameRecovery } from '../model/archive';
import { openWith } from './archives';
import { writeMpq } from './writers';

export function mpqOf(files: Record<string, Uint8Array | string>, options: Partial<Recipe> = {}) {
  const items = Object.entries(files).map(([path, content]) => ({
    path,
    bytes: typeof content === 'string' ? utf8(content) : content,
    time: Date.UTC(2004, 10, 23),
  }));
  return writeToMemory((target) => writeMpq(target, items, options));
}

export function hashesOf(path: string) {
  const name = utf8(path.replaceAll('/', '\\'));
  const hashes = new Int32Array(3);
  classicHashes(name, 0, name.length, hashes);
  return hashes;
}

/** Each row is four words: hash A, hash B, locale, block; and position, stored size, size, flags. */
interface Tables {
  slots: Int32Array[];
  slotOf(path: string): Int32Array;
  blockOf(path: string): Int32Array;
  /** Gives an entry another's hash, as a decoy or a locale has. */
  rehash(path: string, other: string): void;
}

/** A copy of one of our own archives of version 1 or 2, with its tables changed. */
export function withTables(archive: Bytes, change: (tables: Tables) => void) {
  const bytes = archive.slice();
  const view = viewOf(bytes);
  const [hash, block] = [HASH_TABLE_KEY, BLOCK_TABLE_KEY].map((key, index) => {
    const [offset, count] = [view.getUint32(16 + index * 4, true), view.getUint32(24 + index * 4, true)];
    const plain = bytes.slice(offset, offset + count * 16);
    decrypt(plain, key);
    return {
      key,
      offset,
      plain,
      rows: Array.from({ length: count }, (_, row) => new Int32Array(plain.buffer, row * 16, 4)),
    };
  });
  const slotOf = (path: string) => hash.rows.find(([hashA]) => hashA === hashesOf(path)[0]) as Int32Array;
  change({
    slots: hash.rows,
    slotOf,
    blockOf: (path) => block.rows[slotOf(path)[3]],
    rehash: (path, other) => slotOf(path).set(hashesOf(other).subarray(0, 2)),
  });
  for (const { key, offset, plain } of [hash, block]) {
    encrypt(plain, key);
    bytes.set(plain, offset);
  }
  return bytes;
}

export const withoutListfile = (archive: Bytes) =>
  withTables(archive, ({ slotOf }) => slotOf('(listfile)').fill(-1).fill(-2, 3));

export async function openTestMpq(bytes: Parameters<typeof openWith>[1], name = 'test.mpq') {
  const opened = await openWith(mpq, bytes, name);
  const entryOf = (path: string) => opened.paths().indexOf(path);
  return { ...opened, entryOf, readPath: (path: string, thorough = false) => opened.read(entryOf(path), thorough) };
}

/** Scans contents for names as the workspace does. */
export async function scanForNames({ archive, read }: Awaited<ReturnType<typeof openTestMpq>>) {
  const recovery = archive.names?.recovery as NameRecovery;
  for (let before = -1; recovery.namelessCount !== before;) {
    before = recovery.namelessCount;
    const wanted = recovery.wanted();
    for (const entry of recovery.entriesToScan()) {
      const content = await read(entry).catch(() => undefined);
      if (content) recovery.learn(entry, findNameClues(content, wanted));
    }
  }
}

/** Reads files with StormLib, as built for JavaScript. */
export async function readWithStormLib(archive: Bytes, paths: string[]) {
  // This build takes a global `fetch` as a sign that its WebAssembly is on a server.
  const { fetch } = globalThis;
  Object.assign(globalThis, { fetch: undefined });
  try {
    const { FS, MPQ } = await import('@wowserhq/stormjs');
    await MPQ.open('/missing', 'r').catch(() => {});
    FS.writeFile('/archive.mpq', archive);
    const opened = await MPQ.open('/archive.mpq', 'r');
    const contents = paths.map((path) => {
      const file = opened.openFile(path.replaceAll('/', '\\'));
      const content = new Uint8Array(file.size > 0 ? file.read() : 0);
      file.close();
      return content;
    });
    opened.close();
    return contents;
  } finally {
    Object.assign(globalThis, { fetch });
  }
}
