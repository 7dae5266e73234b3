import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { onTestFinished, vi } from 'vitest';
import { grf } from '../archives/gravity/grf';
import { rgz } from '../archives/gravity/rgz';
import { thor } from '../archives/gravity/thor';
import { type Bytes, concat, utf8 } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';
import { Mark } from '../model/entries';
import { UNWATCHED } from '../model/job';
import { Draft } from '../workspace/edits/draft';
import { openFiles } from '../workspace/open/open-files';
import { editsOf, mergedStack, wholeArchive } from '../workspace/save/contents';
import { prepareSave } from '../workspace/save/save';
import { openWith } from './archives';
import { writeChecked } from './saving';
import { newWorkspace } from './workspace';

// Archives of Ragnarok that our writers would never make, built without them, and ways to save and read them.

export const zlib = (content: Uint8Array) => new Uint8Array(deflateSync(content, { level: 1 }));

export interface StoredRow {
  name: string;
  stored: Uint8Array;
  size: number;
  flags?: number;
  packed?: number;
  aligned?: number;
}

export const packedRow = (name: string, content: Uint8Array): StoredRow => ({
  name,
  stored: zlib(content),
  size: content.length,
});

/** GRF Editor's encryption, which is RC4 with the first index starting at `salt`. */
export function underKey(bytes: Uint8Array, password: string, salt: number) {
  const state = Array.from({ length: 256 }, (_, index) => index);
  const swap = (i: number, j: number) => {
    const held = state[i];
    state[i] = state[j];
    state[j] = held;
  };
  for (let i = 0, j = 0; i < 256; i++) {
    j = (j + state[i] + password.charCodeAt(i % password.length)) % 256;
    swap(i, j);
  }
  let [i, j] = [salt, 0];
  return Uint8Array.from(bytes).map((byte) => {
    i = (i + 1) % 256;
    j = (j + state[i]) % 256;
    swap(i, j);
    return byte ^ state[(state[i] + state[j]) % 256];
  });
}

export const lockedRow = (row: StoredRow, password: string): StoredRow => ({
  ...row,
  stored: underKey(row.stored, password, row.size),
});

/** A GRF 0x200. */
export function grfOf(rows: StoredRow[], { tablePassword = '', tableCut = 0 } = {}) {
  const [data, table] = [new ByteBuilder(), new ByteBuilder()];
  for (const { name, stored, size, flags = 1, packed = stored.length, aligned = stored.length } of rows) {
    table.bytes(utf8(name)).u8(0).u32(packed).u32(aligned).u32(size).u8(flags).u32(data.length);
    data.bytes(stored);
  }
  const tableSize = table.length - tableCut;
  const packed = zlib(table.finish().subarray(0, tableSize));
  const header = new ByteBuilder().bytes(utf8('Master of Magic')).zeros(15);
  header
    .u32(data.length)
    .u32(0)
    .u32(rows.length + 7)
    .u32(0x200);
  data.u32(packed.length).u32(tableSize);
  return concat([
    header.finish(),
    data.finish(),
    tablePassword ? underKey(packed, tablePassword, tableSize + 8) : packed,
  ]);
}

/** A THOR of many files. Rows with the same `stored` array share their data, and a string is a deletion. */
export function thorOf(rows: (StoredRow | string)[]) {
  const DATA_OFFSET = 40;
  const [data, table] = [new ByteBuilder(), new ByteBuilder()];
  const offsets = new Map<Uint8Array, number>();
  for (const row of rows) {
    const name = utf8(typeof row === 'string' ? row : row.name);
    table
      .u8(name.length)
      .bytes(name)
      .u8(typeof row === 'string' ? 1 : 0);
    if (typeof row === 'string') continue;
    if (!offsets.has(row.stored)) {
      offsets.set(row.stored, DATA_OFFSET + data.length);
      data.bytes(row.stored);
    }
    table
      .u32(offsets.get(row.stored) as number)
      .u32(row.stored.length)
      .u32(row.size);
  }
  const packed = zlib(table.finish());
  const header = new ByteBuilder().bytes(utf8('ASSF (C) 2007 Aeomin DEV')).u8(1).u32(rows.length).u16(0x30).u8(0);
  return concat([
    header
      .u32(packed.length)
      .u32(DATA_OFFSET + data.length)
      .finish(),
    data.finish(),
    packed,
  ]);
}

/** Opens a GRF 0x200 with grf-extractor, and gives its way to read an entry by the raw name. */
export function grfExtractor(bytes: Uint8Array) {
  const folder = mkdtempSync(join(tmpdir(), 'rummage-'));
  writeFileSync(join(folder, 'test.grf'), bytes);
  const fd = openSync(join(folder, 'test.grf'), 'r');
  // It prints a number for each enciphered entry.
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => {
    log.mockRestore();
    closeSync(fd);
    rmSync(folder, { recursive: true });
  });
  const GameFile = createRequire(import.meta.url)('grf-extractor/lib/Loaders/GameFile.js');
  const peer = new GameFile({ fd, size: bytes.length });
  return (name: Uint8Array) =>
    new Promise<Uint8Array>((resolve, reject) => {
      const text = String.fromCharCode(...name);
      const isListed = peer.getFile(text, (content: ArrayBuffer) => resolve(new Uint8Array(content)));
      if (isListed === false) reject(new Error(`grf-extractor does not list ${text}`));
    });
}

interface Choices {
  what?: 'whole' | 'changes' | 'merged';
  encrypt?: boolean;
}

/** Opens archives as one stack, edits it, and gives the ways to save it. `save` includes the check of the result. */
export async function editable(
  files: Record<string, Bytes>,
  edit?: (draft: Draft, find: (path: string) => number) => Promise<void>,
  password?: string,
) {
  const workspace = newWorkspace();
  const secret = password ? { password } : undefined;
  const inputs = Object.entries(files).map(([path, bytes]) => ({ path, source: new Blob([bytes]) }));
  const [stack] = (await openFiles(workspace, { inputs, secret }, UNWATCHED)).stacks;
  const draft = new Draft(workspace, stack);
  await edit?.(draft, (path) => draft.catalog.find(path) as number);
  draft.commit('Edit');

  function prepare(variety: string, { what = 'whole', encrypt = false }: Choices = {}) {
    const { catalog } = stack;
    const choose = { whole: () => wholeArchive(catalog.layers[0]), changes: editsOf, merged: mergedStack }[what];
    return prepareSave(choose(catalog), { name: 'saved', variety, encrypt }, workspace.host, UNWATCHED);
  }

  async function save(variety: string, choices?: Choices) {
    const prepared = await prepare(variety, choices);
    const bytes = await writeChecked(prepared);
    const opened = await openWith([thor, rgz].find(({ id }) => id === variety) ?? grf, bytes, 'saved', secret);
    const contentOf = (entry: number) =>
      opened.archive.entries.marks[entry] & Mark.deletion ? 'deletion' : opened.read(entry).catch(({ kind }) => kind);
    const contents = async () =>
      Object.fromEntries(await Promise.all(opened.paths().map(async (path, entry) => [path, await contentOf(entry)])));
    return { ...opened, bytes, notes: prepared.notes, contents };
  }
  return { prepare, save };
}
