import { type Bytes, concat, utf8 } from '../../../bytes/arrays';
import { byteStringAt } from '../../../bytes/byte-strings';
import { tooLarge } from '../../../bytes/errors';
import type { ByteTarget } from '../../../bytes/target';
import type { Job } from '../../../model/job';
import { countBytes, forEntry } from '../../../model/save-steps';
import type { PreparedSave, SaveRequest, Saver } from '../../../model/saving';
import { Deflater } from '../common/deflater';
import { GAME } from '../common/game';
import { BACKSLASH, loadNameEncoder } from '../common/new-names';
import { checkReadable, integrityNotes, isIntegrityList, namedEntriesOf, sizeOf } from '../common/save-request';
import { FILE_SIZE, MAX_NAME_LENGTH, MAX_UNPACKED_SIZE, RECORD_HEAD, RecordType } from './layout';

export const rgzSaver: Saver = {
  varieties: [
    {
      id: 'rgz',
      label: 'RGZ (patch for the game folder)',
      extensions: ['rgz'],
      game: GAME,
      holds: 'files',
      holdsDeletions: false,
      deletesWith: 'a THOR',
      canEncrypt: false,
    },
  ],
  varietyOf: async () => 'rgz',
  loadNameEncoder: () => loadNameEncoder(MAX_NAME_LENGTH),
  isGenerated: isIntegrityList,
  prepare,
};

const recordHead = (type: number, name: Bytes): Bytes =>
  concat([RECORD_HEAD.write({ type, nameLength: name.length + 1 }), name, Uint8Array.of(0)]);

const END = recordHead(RecordType.end, utf8('end'));

/** The patcher makes one level of folders for each record. */
function newFolders(name: Bytes, known: Set<string>): Bytes[] {
  const records: Bytes[] = [];
  for (let end = name.indexOf(BACKSLASH); end >= 0; end = name.indexOf(BACKSLASH, end + 1)) {
    const folder = name.subarray(0, end);
    const key = folder.join();
    if (!known.has(key)) records.push(recordHead(RecordType.directory, folder));
    known.add(key);
  }
  return records;
}

/** All of an RGZ is one stream, so nothing can be copied as stored. */
async function prepare(request: SaveRequest): Promise<PreparedSave> {
  const contents = await namedEntriesOf(request, MAX_NAME_LENGTH);
  const { entries, names } = contents;
  const folders = new Set<string>();
  const heads: Bytes[] = [];
  let total = END.length;
  for (const [index, entry] of entries.entries()) {
    await checkReadable(entry, 'an RGZ holds only plain files');
    const [name, size] = [byteStringAt(names, index), await sizeOf(entry)];
    heads.push(concat([...newFolders(name, folders), recordHead(RecordType.file, name), FILE_SIZE.write({ size })]));
    total += heads[index].length + size;
    if (total > MAX_UNPACKED_SIZE) {
      throw tooLarge(`"${entry.path}" does not fit: an RGZ of more than 4 GiB, unpacked, could not be opened again`);
    }
  }

  async function write(target: ByteTarget, job: Job): Promise<void> {
    const count = countBytes(total, job);
    const gzip = new Deflater((packed) => target.append(packed), 'gzip');
    for (const [index, entry] of entries.entries()) {
      count(heads[index].length);
      await gzip.put(heads[index]);
      await forEntry(entry, () => gzip.putAll(entry.stream(), count));
    }
    await gzip.put(END, true);
    count(END.length);
  }
  return { notes: integrityNotes(contents), write };
}
