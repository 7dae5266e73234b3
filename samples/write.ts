import { ARCHIVE_FORMATS } from '../src/archives';
import { CODE_PAGE } from '../src/archives/crate/arz/layout';
import type { Bytes } from '../src/bytes/arrays';
import { packByteStrings } from '../src/bytes/byte-strings';
import { invalid } from '../src/bytes/errors';
import { type ByteTarget, writeToMemory } from '../src/bytes/target';
import { UNWATCHED } from '../src/model/job';
import { packRecord } from '../src/model/packed-record';
import type { Field } from '../src/model/records';
import { newEntry } from '../src/model/save-steps';
import type { EntryToSave, Saver } from '../src/model/saving';
import { loadStrictEncoder } from '../src/model/strict-encoder';

/** Sample archives by path. Users' kept edits are tied to their bytes, which must therefore not change. */
export type Sample = Record<string, Bytes>;

export interface NewFile extends Pick<EntryToSave, 'path' | 'name' | 'time'> {
  bytes: Uint8Array;
}

export interface NewRecord extends Pick<EntryToSave, 'path' | 'name' | 'time'> {
  fields: readonly Field[];
}

export type NewItems = Iterable<NewFile | NewRecord>;

async function entriesOf(items: NewItems): Promise<EntryToSave[]> {
  const ids = new Map<string, number>();
  const idOf = (text: string): number => ids.get(text) ?? ids.set(text, ids.size).size - 1;
  const entries = Array.from(items, (item) => ({
    ...newEntry(item.path, 'bytes' in item ? (item.bytes as Bytes) : packRecord(item.fields, idOf)),
    name: item.name,
    time: item.time,
  }));
  const encode = await loadStrictEncoder(CODE_PAGE, 'an ARZ');
  const texts = [...ids.keys()];
  const strings = packByteStrings(texts.length, (id) => encode(texts[id]));
  return entries.map((entry) => ({ ...entry, strings }));
}

async function saverOf(variety: string): Promise<Saver> {
  const savers = await Promise.all(ARCHIVE_FORMATS.map((format) => format.loadSaver?.()));
  const saver = savers.find((saver) => saver?.varieties.some(({ id }) => id === variety));
  if (!saver) throw invalid(`there is no kind of archive named ${variety}`);
  return saver;
}

/** Writes a new archive with the saver of that variety, or with a `prepare` that has other settings. */
export async function saveItems(
  target: ByteTarget,
  variety: string,
  items: NewItems,
  prepare?: Saver['prepare'],
): Promise<void> {
  const request = { variety, entries: await entriesOf(items), encrypt: false };
  const prepared = await (prepare ?? (await saverOf(variety)).prepare)(request, UNWATCHED);
  await prepared.write(target, UNWATCHED);
}

export const writeArchive = (variety: string, items: NewItems, prepare?: Saver['prepare']): Promise<Bytes> =>
  writeToMemory((target) => saveItems(target, variety, items, prepare));
