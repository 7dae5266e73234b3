import { Deflate } from 'pako';
import { type Bytes, concat, utf8 } from '../../bytes/arrays';
import type { ArchiveWriter } from '../../model/format';
import { checkFits, loadNamer } from '../grf/new-names';
import { FILE_SIZE, MAX_NAME_LENGTH, RECORD_HEAD, RecordType } from './layout';

const BACKSLASH = 0x5c;

const recordHead = (type: number, name: Bytes): Bytes =>
  concat([RECORD_HEAD.write({ type, nameLength: name.length + 1 }), name, Uint8Array.of(0)]);

export const rgzWriter: ArchiveWriter = {
  id: 'rgz',
  extension: 'rgz',
  holds: 'files',
  async write(target, files) {
    const nameOf = await loadNamer(MAX_NAME_LENGTH);
    const gzip = new Deflate({ gzip: true });
    const output: Uint8Array[] = [];
    gzip.onData = (chunk) => output.push(chunk);
    const put = async (bytes: Uint8Array, isLast = false): Promise<void> => {
      gzip.push(bytes, isLast);
      for (const chunk of output.splice(0)) await target.append(chunk);
    };

    const folders = new Set<string>();
    for await (const { path, bytes } of files) {
      const name = nameOf(path);
      checkFits(path, 'an entry', bytes.length);
      // The patcher makes one level of folders for each record.
      for (let end = name.indexOf(BACKSLASH); end >= 0; end = name.indexOf(BACKSLASH, end + 1)) {
        const folder = name.subarray(0, end);
        if (!folders.has(folder.join())) await put(recordHead(RecordType.directory, folder));
        folders.add(folder.join());
      }
      await put(concat([recordHead(RecordType.file, name), FILE_SIZE.write({ size: bytes.length })]));
      await put(bytes);
    }
    await put(recordHead(RecordType.end, utf8('end')), true);
  },
};
