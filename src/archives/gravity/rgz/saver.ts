import { type Bytes, concat, utf8 } from '../../../bytes/arrays';
import { byteStringAt } from '../../../bytes/byte-strings';
import { concerning, tooLarge } from '../../../bytes/errors';
import type { ByteTarget } from '../../../bytes/target';
import { createHasher } from '../../../codecs/checksums';
import { DEFLATE_PART_SIZE, LAST_BLOCK } from '../../../codecs/deflate';
import type { Job } from '../../../model/job';
import { DEFLATE_PART_CODEC } from '../../../model/pack-codecs';
import { PackQueue, readingAhead } from '../../../model/packing';
import { countBytes } from '../../../model/save-steps';
import type { PreparedSave, SaveRequest, Saver } from '../../../model/saving';
import { GAME } from '../common/game';
import { BACKSLASH, loadNameEncoder } from '../common/new-names';
import { checkReadable, integrityNotes, isIntegrityList, namedEntriesOf, sizeOf } from '../common/save-request';
import {
  FILE_SIZE,
  GZIP_HEADER,
  GZIP_TRAILER,
  MAX_NAME_LENGTH,
  MAX_UNPACKED_SIZE,
  RECORD_HEAD,
  RecordType,
} from './layout';
import { GZIP_SIGNATURE } from './signature';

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

/** The system that zlib names in a gzip header. */
const UNIX = 3;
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

  async function* records(): AsyncGenerator<Bytes> {
    const contentOf = readingAhead(entries);
    for (const [index, entry] of entries.entries()) {
      yield heads[index];
      try {
        yield* contentOf(index);
      } catch (error) {
        throw concerning(entry.path, error);
      }
    }
    yield END;
  }

  async function write(target: ByteTarget, job: Job): Promise<void> {
    const count = countBytes(total, job);
    const queue = new PackQueue(
      [{ chunks: records(), codec: DEFLATE_PART_CODEC, pieceSize: DEFLATE_PART_SIZE }],
      request.packer,
      job,
    );
    const crc = await createHasher('CRC-32');
    await target.append(
      GZIP_HEADER.write({ signature: Uint8Array.from(GZIP_SIGNATURE, (letter) => letter.charCodeAt(0)), system: UNIX }),
    );
    for await (const { content, packed } of queue.next()) {
      count(content.length);
      crc.update(content);
      await target.append(packed);
    }
    const trailer = GZIP_TRAILER.write({ checksum: Number.parseInt(crc.digest(), 16), unpackedSize: total % 2 ** 32 });
    await target.append(concat([LAST_BLOCK, trailer]));
  }
  return { notes: integrityNotes(contents), write };
}
