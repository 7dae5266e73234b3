import { fileTimeBytes } from '../../../bytes/file-time';
import type { ByteTarget } from '../../../bytes/target';
import type { ArchiveWriter, NewRecord } from '../../../model/format';
import { packRecord } from '../../../model/packed-record';
import { CLASS_KEY, firstText } from '../../../model/records';
import { loadStrictEncoder } from '../../../model/strict-encoder';
import { type ArzVariety, CODE_PAGE, VARIETIES } from './layout';
import { ArzOutput, type ArzRow } from './output';
import { StringTable } from './string-table';

export const arzWriters: ArchiveWriter[] = VARIETIES.map((variety) => ({
  id: variety.id,
  extension: 'arz',
  holds: 'records',
  write: (target, records) => writeArz(target, records, variety),
}));

/** Fields keep the order given. The games' compiler puts `templateName` first and sorts the rest. */
async function writeArz(
  target: ByteTarget,
  records: Iterable<NewRecord> | AsyncIterable<NewRecord>,
  variety: ArzVariety,
): Promise<void> {
  const [encode, output] = [await loadStrictEncoder(CODE_PAGE, 'an ARZ'), await ArzOutput.start(target, variety)];
  const strings = new StringTable();
  const idOf = (text: string): number => strings.idOfText(text, encode);
  const rows: ArzRow[] = [];
  for await (const { path, fields, time } of records) {
    rows.push({
      pathStringId: idOf(path.replaceAll('/', variety.separator)),
      className: encode(firstText(fields, CLASS_KEY)),
      fileTime: fileTimeBytes(time),
      ...(await output.pack(packRecord(fields, idOf))),
    });
  }
  await output.finish(rows, strings.finish());
}
