import { type Bytes, equalBytes, NO_BYTES } from '../../../bytes/arrays';
import { byteStringAt } from '../../../bytes/byte-strings';
import { invalid } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { readExactly } from '../../../bytes/source';
import { deflate } from '../../../codecs/zlib';
import { Mark } from '../../../model/entries';
import type { Job } from '../../../model/job';
import type { PreparedSave, SaveRequest, Saver } from '../../../model/saving';
import { plural } from '../../../model/wording';
import type { GrfArchive } from '../common/archive';
import { GAME } from '../common/game';
import { Flag, HEADER, MAX_NAME_LENGTH, PACKED_TABLE_VERSION, ROW, TABLE_HEAD, WIDE_VERSION } from '../common/layout';
import { loadNameEncoder } from '../common/new-names';
import { prepareData } from '../common/save-data';
import {
  type GrfSourceArchive,
  integrityNotes,
  isGrfSource,
  isIntegrityList,
  type NamedEntries,
  namedEntriesOf,
} from '../common/save-request';
import { hasOfficialSignature } from './header';
import { grfLimit, TableWriter } from './table-writer';

const [NARROW, WIDE] = ['grf-200', 'grf-300'];
const COMMON = {
  extensions: ['grf', 'gpf'],
  game: GAME,
  holds: 'files',
  // GRF Editor's library drops a row that is flagged as a deletion, and a client may read it as an empty file.
  holdsDeletions: false,
  deletesWith: 'a THOR',
  canEncrypt: true,
  needsSecret: true,
} as const;

/** Packing the table of a large archive any harder takes as long as copying its data. */
const TABLE_LEVEL = 1;

const MAX_RATHENA_NAME = 107;

export const grfSaver: Saver = {
  varieties: [
    { ...COMMON, id: NARROW, label: 'GRF 0x200 (every client)' },
    { ...COMMON, id: WIDE, label: 'GRF 0x300 (clients since late 2024)' },
  ],
  varietyOf: async (archive) => ((archive as GrfArchive).index.version === WIDE_VERSION ? WIDE : NARROW),
  loadNameEncoder: () => loadNameEncoder(),
  isGenerated: isIntegrityList,
  prepare: prepareGrf,
};

/** The varieties before 0x200 have kinds of entries that no flag stands for. */
const holds = (flags: number, { archive }: GrfSourceArchive): boolean =>
  (archive.index.version ?? 0) >= PACKED_TABLE_VERSION || (flags & (Flag.file | Flag.lzss)) === Flag.file;

export async function prepareGrf(request: SaveRequest, job: Job, tableLevel = TABLE_LEVEL): Promise<PreparedSave> {
  const version = request.variety === WIDE ? WIDE_VERSION : PACKED_TABLE_VERSION;
  const base = isGrfSource(request.base) ? request.base : undefined;
  const contents = await namedEntriesOf(request, MAX_NAME_LENGTH);
  const options = {
    keyBlock: await keyBlockFor(request, version),
    signature: base && (await signatureOf(base, version)),
    key: base?.archive.index.hasLockedTable ? base.archive.shared.key : undefined,
    deflate: (table: Uint8Array): Bytes => deflate(table, tableLevel),
  };
  const { entries, names } = contents;
  const overhead = HEADER.size + TABLE_HEAD.size + names.bytes.length + entries.length * (1 + ROW.size);
  const data = await prepareData(
    request,
    entries,
    // rpatchur rejects a GRF whose entries overlap.
    { limit: grfLimit(version), overhead, isPadded: true, sharesData: false, holds },
    job,
  );

  const notes = [...integrityNotes(contents), ...data.notes, ...serverNotes(contents, version)];
  return {
    notes,
    async write(target, job) {
      await target.append(new Uint8Array(HEADER.size));
      const table = new TableWriter(version);
      const rows = await data.write(target, job);
      for (let index = 0; index < rows.count; index++) table.add(byteStringAt(names, index), rows.get(index));
      await table.finish(target, options);
    },
  };
}

/** rAthena, the usual server, reads the maps of the same GRF, and has stricter limits than the client. */
function serverNotes({ entries, names }: NamedEntries, version: number): string[] {
  const notes =
    version === WIDE_VERSION
      ? ['rAthena refuses a GRF 0x300. If that server is to read this one, save it as 0x200']
      : [];
  const long = entries.filter((_, index) => names.lengths[index] > MAX_RATHENA_NAME);
  if (long.length > 0) {
    notes.push(
      `rAthena exits on a GRF with a name over ${MAX_RATHENA_NAME} bytes, and this one has ${plural(long.length, 'such name')}, starting with ${long[0].path}`,
    );
  }
  return notes;
}

/** A server's client may insist on the signature that the server has edited. */
async function signatureOf({ archive, source }: GrfSourceArchive, version: number): Promise<Bytes | undefined> {
  if (!archive.index.version) return undefined;
  const head = await source.read(0, HEADER.size);
  return archive.index.version === version || !hasOfficialSignature(head) ? HEADER.read(head).signature : undefined;
}

/** Protected entries are enciphered by their name and their archive's key block, so both must come along. */
async function keyBlockFor({ base, entries }: SaveRequest, version: number): Promise<Bytes> {
  const seen = new Set<GrfSourceArchive>();
  let chosen: Bytes | undefined;
  for (const entry of entries) {
    const from = entry.marks & Mark.protected ? entry.from : undefined;
    if (!from?.isIntact || !isGrfSource(from.sourceArchive)) continue;
    if (from.isRenamed || !entry.name)
      throw invalid(`"${entry.path}" is protected under its name, which cannot change`);
    if (seen.has(from.sourceArchive)) continue;
    seen.add(from.sourceArchive);
    const block = await keyBlockOf(from.sourceArchive);
    if (block.length > 0 && version !== WIDE_VERSION) {
      throw invalid(`"${entry.path}" is protected by keys that only a GRF 0x300 can hold`);
    }
    chosen ??= block;
    if (!equalBytes(block, chosen)) {
      throw invalid(`"${entry.path}" is protected by other keys than the entries before it, and a GRF holds one set`);
    }
  }
  return chosen ?? (version === WIDE_VERSION && isGrfSource(base) ? keyBlockOf(base) : NO_BYTES);
}

async function keyBlockOf({ archive, source }: GrfSourceArchive): Promise<Bytes> {
  const { offset = 0, length = 0 } = archive.index.keyBlock ?? {};
  checkLimit('the size of the key block', length, LIMITS.tableBytes);
  return length > 0 ? readExactly(source, offset, length, 'the key block') : NO_BYTES;
}
