import { gunzipSync } from 'node:zlib';
import { arz } from '../archives/crate/arz';
import { writeToMemory } from '../bytes/target';
import type { NewRecord } from '../model/format';
import type { Field } from '../model/records';
import { corpusBytes } from './corpus';

export const int = (key: string, ...values: number[]): Field => ({ key, type: 'int', values });
export const bool = (key: string, ...values: number[]): Field => ({ key, type: 'bool', values });
export const text = (key: string, ...values: string[]): Field => ({ key, type: 'string', values });
export const float = (key: string, ...values: number[]): Field => ({
  key,
  type: 'float',
  values: values.map(Math.fround),
});

export async function writeArz(records: Iterable<NewRecord>, game = 'grim-dawn') {
  const writer = (await arz.loadWriters()).find(({ id }) => id === `arz-${game}`);
  if (writer?.holds !== 'records') throw new Error(`no ARZ writer for ${game}`);
  return writeToMemory((target) => writer.write(target, records));
}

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
