// Reads single packed records as plain values.

import { type Bytes, NO_BYTES } from '../../bytes/arrays';
import { type ByteStrings, byteStringAt } from '../../bytes/byte-strings';
import { decodeText } from '../../codecs/text';
import type { Job } from '../../model/job';
import {
  bytesOfWords,
  countAt,
  FIELD_HEAD,
  keyAt,
  nextField,
  TypeCode,
  typeAt,
  unpackRecord,
  wordsOf,
} from '../../model/packed-record';
import { type Field, foldKey } from '../../model/records';
import { runBatches } from '../bulk/run-batches';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';
import { heldRecordsOf, type RecordLayer } from './held-records';

/** A record's content, with the strings that its ids stand for. */
export interface PackedRecord {
  content: Bytes;
  stringAt(id: number): string;
}

export const packedRecord = (content: Bytes, strings: ByteStrings, codePage: string): PackedRecord => ({
  content,
  stringAt: (id) => decodeText(byteStringAt(strings, id), codePage),
});

export const fieldsOf = ({ content, stringAt }: PackedRecord): Field[] => unpackRecord(content, stringAt);

/** The first value of each string field, by folded key. */
export function stringFieldsOf({ content, stringAt }: PackedRecord): Map<string, string> {
  const words = wordsOf(content);
  const strings = new Map<string, string>();
  for (let field = 0; field < words.length; field = nextField(words, field)) {
    if (typeAt(words, field) !== TypeCode.string || countAt(words, field) === 0) continue;
    strings.set(foldKey(stringAt(keyAt(words, field))), stringAt(words[field + FIELD_HEAD]));
  }
  return strings;
}

/** A record that is loaded. Its content is a view of the held words, and must not be changed. One that cannot be read has no fields. */
export function loadedRecord(catalog: Catalog, file: number): PackedRecord {
  let record: PackedRecord = { content: NO_BYTES, stringAt: String };
  heldRecordsOf(catalog).scanner(({ stringAt }) => (words, start, end) => {
    record = { content: bytesOfWords(words.subarray(start, end)), stringAt };
  })([file]);
  return record;
}

/** Unpacks those of `files` that are readable records, in the pool, and keeps none. */
export function visitRecords(
  catalog: Catalog,
  files: readonly number[],
  pool: Pool,
  job: Job,
  visit: (file: number, record: PackedRecord) => void,
): Promise<void> {
  const records = heldRecordsOf(catalog);
  return runBatches(catalog, records.among(files), pool, job, {
    run: ({ batch }, signal) => pool.tasks.tables.unpackRecords(batch, { signal }),
    take({ words, starts, failures }, group) {
      const { stringAt } = records.layerOf(group.files[0]) as RecordLayer;
      const failed = new Map(failures);
      group.files.forEach((file, index) => {
        if (!failed.has(index))
          visit(file, { content: bytesOfWords(words.subarray(starts[index], starts[index + 1])), stringAt });
      });
    },
  });
}
