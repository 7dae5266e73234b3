import { gunzipSync } from 'node:zlib';
import type { NewRecord } from '../../samples/write';
import type { Field } from '../model/records';
import { corpusBytes } from './corpus';
import { writeWith } from './writers';

export const int = (key: string, ...values: number[]): Field => ({ key, type: 'int', values });
export const bool = (key: string, ...values: number[]): Field => ({ key, type: 'bool', values });
export const text = (key: string, ...values: string[]): Field => ({ key, type: 'string', values });
export const float = (key: string, ...values: number[]): Field => ({
  key,
  type: 'float',
  values: values.map(Math.fround),
});

export const writeArz = (records: Iterable<NewRecord>, game = 'grim-dawn') => writeWith(`arz-${game}`, records);

/** The records of a real ARZ, as an independent reader gave them. */
export function expectedRecords(archive: string): { path: string; type: string; fields: Field[] }[] {
  return gunzipSync(corpusBytes(`${archive}.records.jsonl.gz`))
    .toString()
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .map(({ path, type, fields }) => ({
      path,
      type,
      fields: fields.map(([key, type, values]) => ({ key, type, values })),
    }));
}
