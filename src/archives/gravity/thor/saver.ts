import { type Bytes, concat, NO_BYTES, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { type ByteStrings, byteStringAt, packByteStrings } from '../../../bytes/byte-strings';
import { checkLimit, GiB } from '../../../bytes/limits';
import { createHasher } from '../../../codecs/checksums';
import { deflate } from '../../../codecs/zlib';
import { Mark } from '../../../model/entries';
import type { Job } from '../../../model/job';
import { foldPath } from '../../../model/paths';
import { countBytes, newEntry } from '../../../model/save-steps';
import type { PreparedSave, SaveRequest, Saver } from '../../../model/saving';
import { GAME } from '../common/game';
import { Flag, INTEGRITY_NAME, MAX_NAME_LENGTH } from '../common/layout';
import { loadNameEncoder } from '../common/new-names';
import { unlessUnreadable } from '../common/packing';
import type { GrfRows } from '../common/rows';
import { prepareData } from '../common/save-data';
import { isIntegrityList, type NamedEntries, namedEntriesOf } from '../common/save-request';
import { DELETION_FLAG, HEADER, Mode, ROW_DATA, SHORTEST_ROW, TABLE_PLACE } from './layout';
import { SIGNATURE } from './signature';

/** Patchers read the table's offset as a signed number. */
const LIMIT = { of: 'a THOR', size: 2 * GiB };

/** The header has one byte for it. */
const MAX_TARGET_LENGTH = 255;

export const thorSaver: Saver = {
  varieties: [
    {
      id: 'thor',
      label: 'THOR (patch for Thor Patcher)',
      extensions: ['thor'],
      game: GAME,
      holds: 'files',
      holdsDeletions: true,
      canEncrypt: true,
      needsSecret: true,
      hasTarget: true,
    },
  ],
  varietyOf: async () => 'thor',
  loadNameEncoder: () => loadNameEncoder(),
  isGenerated: isIntegrityList,
  prepare,
};

/** What a patch is applied to. An empty `grf` is the patcher's default one. */
interface Destination {
  mergesIntoGrf: number;
  grf: Bytes;
}

async function prepare(request: SaveRequest, job: Job): Promise<PreparedSave> {
  const contents = await namedEntriesOf(request, MAX_NAME_LENGTH);
  const { entries } = contents;
  let { names } = contents;
  const { mergesIntoGrf, grf } = await destinationOf(request);
  const outside = entries.find(({ path }) => !isInData(path));
  if (contents.hadIntegrityList) {
    entries.push(newEntry(INTEGRITY_NAME, await integrityList(contents, job)));
    names = packByteStrings(entries.length, (index) =>
      index < entries.length - 1 ? byteStringAt(contents.names, index) : utf8(INTEGRITY_NAME),
    );
  }
  const headerSize = HEADER.size + grf.length + TABLE_PLACE.size;
  const overhead = headerSize + names.bytes.length + entries.length * (SHORTEST_ROW + ROW_DATA.size);
  const holds = (flags: number): boolean => flags === Flag.file;
  const data = await prepareData(
    request,
    entries,
    { limit: LIMIT, overhead, isPadded: false, sharesData: true, holds },
    job,
  );

  const notes = [...data.notes];
  if (mergesIntoGrf && outside) {
    notes.push(
      `the patch is merged into a GRF, so files outside data/, such as ${outside.path}, do not reach the game folder`,
    );
  }
  return {
    notes,
    async write(target, job) {
      await target.append(new Uint8Array(headerSize));
      const table = deflate(tableOf(names, await data.write(target, job)));
      const fixed = { signature: utf8(SIGNATURE), mode: Mode.manyFiles };
      const header = concat([
        HEADER.write({ ...fixed, mergesIntoGrf, entryCount: entries.length, targetLength: grf.length }),
        grf,
        TABLE_PLACE.write({ tableLength: table.length, tableOffset: target.size }),
      ]);
      await target.append(table);
      await target.overwrite(0, header);
    },
  };
}

const isInData = (path: string): boolean => foldPath(path).startsWith('data/');

/** Entries that all come from one THOR keep its destination. For others it follows from their paths. */
async function destinationOf({ base, entries, target }: SaveRequest): Promise<Destination> {
  if (target === 'folder') return { mergesIntoGrf: 0, grf: NO_BYTES };
  if (target) {
    const grf = target.archive === '' ? NO_BYTES : (await loadNameEncoder())(target.archive);
    checkLimit("the length of the target GRF's name", grf.length, MAX_TARGET_LENGTH);
    return { mergesIntoGrf: 1, grf };
  }
  const sourceArchives = new Set(base ? [base] : entries.flatMap(({ from }) => from?.sourceArchive ?? []));
  const [sourceArchive] = sourceArchives;
  if (sourceArchives.size === 1 && sourceArchive.format === 'thor') {
    const head = await sourceArchive.source.read(0, HEADER.size + MAX_NAME_LENGTH);
    const { mergesIntoGrf, targetLength } = HEADER.read(head);
    const grf = head.slice(HEADER.size, HEADER.size + targetLength);
    // A new, empty patch has no destination to keep.
    if (sourceArchive.archive.entries.count > 0 || grf.length > 0) return { mergesIntoGrf, grf };
  }
  const isForGrf =
    entries.length === 0 || entries.some(({ path, from }) => from?.sourceArchive.format === 'grf' || isInData(path));
  return { mergesIntoGrf: isForGrf ? 1 : 0, grf: NO_BYTES };
}

function tableOf(names: ByteStrings, rows: GrfRows): Bytes {
  const table = new ByteBuilder();
  for (const [index, length] of names.lengths.entries()) {
    const row = rows.get(index);
    table.u8(length).bytes(byteStringAt(names, index));
    if (row.flags & Flag.deletion) table.u8(DELETION_FLAG);
    else table.u8(0).bytes(ROW_DATA.write(row));
  }
  return table.finish();
}

/** A line for each file that can be read, with the CRC-32 of its content. */
async function integrityList({ entries, names }: NamedEntries, job: Job): Promise<Bytes> {
  const hasher = await createHasher('CRC-32');
  const count = countBytes(
    entries.reduce((total, { size }) => total + size, 0),
    job,
  );
  const sumOf = async (content: AsyncIterable<Bytes>): Promise<string> => {
    hasher.init();
    for await (const chunk of content) {
      count(chunk.length);
      hasher.update(chunk);
    }
    return hasher.digest();
  };
  const list = new ByteBuilder();
  for (const [index, entry] of entries.entries()) {
    const sum = entry.marks & Mark.deletion ? undefined : await sumOf(entry.stream()).catch(unlessUnreadable);
    job.signal.throwIfAborted();
    if (sum) list.bytes(byteStringAt(names, index)).bytes(utf8(`=0x${sum}\r\n`));
  }
  return list.finish();
}
