import { type Bytes, equalBytes, NO_BYTES, utf8 } from '../../../bytes/arrays';
import { type ByteStrings, byteStringAt } from '../../../bytes/byte-strings';
import { RangeCopier } from '../../../bytes/copy';
import { FILE_TIME_SIZE, fileTimeBytes } from '../../../bytes/file-time';
import { checkLimit } from '../../../bytes/limits';
import { windowOn } from '../../../bytes/source';
import type { ByteTarget } from '../../../bytes/target';
import type { Job } from '../../../model/job';
import { countAt, FIELD_HEAD, keyAt, nextField, TypeCode, typeAt, wordsOf } from '../../../model/packed-record';
import { lowerAscii } from '../../../model/paths';
import { countBytes, forEntry } from '../../../model/save-steps';
import type { EntryToSave, PreparedSave, SaveRequest, Saver, SourceArchive } from '../../../model/saving';
import { loadStrictEncoder } from '../../../model/strict-encoder';
import { type ArzVariety, CODE_PAGE, GRIM_DAWN, ROW_HEAD, VARIETIES } from './layout';
import { ArzOutput, type ArzRow, MAX_FILE_SIZE, type PlacedRecord } from './output';
import type { ArzArchive } from './reader';
import { StringTable } from './string-table';
import { tailOf } from './tables';

const CLASS_KEY = utf8('Class');

const varietyById = (id: string): ArzVariety => VARIETIES.find((variety) => variety.id === id) ?? GRIM_DAWN;
/** Only databases hold records, so every source archive is one. */
const arzOf = (sourceArchive: SourceArchive): ArzArchive => sourceArchive.archive as ArzArchive;

async function loadNameEncoder(id: string): Promise<(path: string) => Bytes> {
  const encode = await loadStrictEncoder(CODE_PAGE, 'an ARZ');
  return (path) => encode(lowerAscii(path).replaceAll('/', varietyById(id).separator));
}

export const arzSaver: Saver = {
  varieties: VARIETIES.map(({ id, kind, game }) => {
    return { id, label: kind, extensions: ['arz'], game, holds: 'records', holdsDeletions: false, canEncrypt: false };
  }),
  varietyOf: async (archive) => (archive as ArzArchive).table.variety.id,
  loadNameEncoder,
  prepare,
};

/** A record of the base whose stored bytes still serve. */
interface Copy {
  index: number;
  entry: number;
}

async function prepare(request: SaveRequest): Promise<PreparedSave> {
  const { base, entries } = request;
  const variety = varietyById(request.variety);
  const encodeName = await loadNameEncoder(variety.id);
  const names = entries.map(({ name, path }) => name ?? encodeName(path));
  const table = base && arzOf(base).table;
  if (!base || table?.variety !== variety) return { notes: [], write: writer(request, names, []) };

  const copies = entries.flatMap(({ from }, index) =>
    from?.isIntact && from.sourceArchive === base ? { index, entry: from.entry } : [],
  );
  const isUnedited =
    entries.length === table.offsets.length &&
    copies.length === entries.length &&
    entries.every(({ from }) => !from?.isRenamed);
  if (isUnedited) return { notes: [], write: (target, job) => copyWhole(base, target, job) };

  let size = 0;
  for (const { index, entry } of copies) {
    await forEntry(entries[index], () => {
      size += windowOn(base.source, table.offsets[entry], table.storedSizes[entry], 'the record').size;
      checkLimit('the size of the ARZ with this record', size, MAX_FILE_SIZE);
    });
  }
  copies.sort((a, b) => table.offsets[a.entry] - table.offsets[b.entry]);
  return { notes: [], write: writer(request, names, copies) };
}

/** Also what other tools left in it, such as unused bytes or a stale footer. */
async function copyWhole({ source }: SourceArchive, target: ByteTarget, job: Job): Promise<void> {
  const count = countBytes(source.size, job);
  const copier = new RangeCopier(target, (chunk) => count(chunk.length));
  await copier.copy(source, 0, source.size);
  await copier.flush();
}

function writer({ base, entries, variety }: SaveRequest, names: Bytes[], copies: Copy[]): PreparedSave['write'] {
  return async (target, job) => {
    const weights = entries.map(({ size }) => Math.max(1, size));
    for (const { index, entry } of copies) weights[index] = base?.archive.entries.storedSizes[entry] ?? 0;
    const count = countBytes(
      weights.reduce((sum, weight) => sum + weight, 0),
      job,
    );
    const output = await ArzOutput.start(target, varietyById(variety), count);
    const strings = new StringTable(base?.archive.records?.strings);
    const translate = translator(strings);
    const rows: ArzRow[] = [];
    const addRow = (index: number, placed: PlacedRecord, className: Bytes): void => {
      const pathStringId = strings.idOfBytes(names[index]);
      rows[index] = { ...placed, pathStringId, className, fileTime: fileTimeOf(entries[index]) };
    };

    if (base) {
      const { table } = arzOf(base);
      for (const { index, entry } of copies) {
        const storedLength = table.storedSizes[entry];
        const dataOffset = await output.copy(base.source, table.offsets[entry], storedLength);
        const className = table.bytes.subarray(table.rows[entry] + ROW_HEAD.size, tailOf(table, entry));
        addRow(index, { dataOffset, storedLength, unpackedLength: table.sizes[entry] }, className);
      }
    }
    for (const [index, entry] of entries.entries()) {
      if (rows[index]) continue;
      await forEntry(entry, async () => {
        // A record's path comes before its other strings in the table.
        strings.idOfBytes(names[index]);
        const { content, className } = translate(await entry.read(), entry.strings as ByteStrings);
        addRow(index, await output.pack(content), className);
      });
      count(weights[index]);
    }
    await output.finish(rows, strings.finish());
  };
}

function fileTimeOf({ from, time }: EntryToSave): Uint8Array {
  if (!from?.isIntact) return fileTimeBytes(time);
  const { bytes, rows } = arzOf(from.sourceArchive).table;
  return bytes.subarray(rows[from.entry + 1] - FILE_TIME_SIZE, rows[from.entry + 1]);
}

/** Rewrites records' string ids for the new table, which thereby gains only the strings that are used. */
function translator(table: StringTable): (record: Bytes, strings: ByteStrings) => { content: Bytes; className: Bytes } {
  /** By old id: the new one plus one. */
  const translations = new Map<ByteStrings, Uint32Array>();
  return (record, strings) => {
    const known = translations.get(strings) ?? new Uint32Array(strings.starts.length);
    translations.set(strings, known);
    const newId = (id: number): number => (known[id] ||= table.idOfBytes(byteStringAt(strings, id)) + 1) - 1;
    const content = record.slice();
    const words = wordsOf(content);
    let className = NO_BYTES;
    for (let field = 0; field < words.length; field = nextField(words, field)) {
      const key = keyAt(words, field);
      words[field + 1] = newId(key);
      if (typeAt(words, field) !== TypeCode.string || countAt(words, field) === 0) continue;
      const isClass = strings.lengths[key] === CLASS_KEY.length && equalBytes(byteStringAt(strings, key), CLASS_KEY);
      if (isClass) className = byteStringAt(strings, words[field + FIELD_HEAD]);
      for (let at = field + FIELD_HEAD; at < nextField(words, field); at++) words[at] = newId(words[at]);
    }
    return { content, className };
  };
}
