import type { Job } from '../../model/job';
import { countAt, FIELD_HEAD, keyAt, nextField, TypeCode, typeAt } from '../../model/packed-record';
import { plainText } from '../../model/record-rules';
import { foldKey } from '../../model/records';
import { runBatches } from '../bulk/run-batches';
import { tagsOf } from '../links/tags';
import type { Pool } from '../pool';
import { RecordLayer } from '../records/held-records';
import { type Catalog, perCatalog } from '../stack/catalog';
import type { Stack } from '../stack/stack';
import { type Both, type Comparison, SIDES } from './change';

export interface PackedRecord {
  words: Int32Array;
  stringAt(id: number): string;
}

const recordLayersOf = perCatalog(({ layers, bases }) =>
  layers.map(
    ({ archive, codePage }, index) =>
      archive.records && new RecordLayer(archive, archive.records.strings, codePage, bases[index]),
  ),
);

/** Unpacks those of `files` that are readable records, in the pool, and keeps none. */
export function visitRecords(
  catalog: Catalog,
  files: readonly number[],
  pool: Pool,
  job: Job,
  visit: (file: number, record: PackedRecord) => void,
): Promise<void> {
  const layerOf = (file: number): RecordLayer | undefined => recordLayersOf(catalog)[catalog.layerIndexOf(file)];
  return runBatches(catalog, files.filter(layerOf), pool, job, {
    run: ({ batch }, signal) => pool.tasks.tables.unpackRecords(batch, { signal }),
    take({ words, starts, failures }, group) {
      const { stringAt } = layerOf(group.files[0]) as RecordLayer;
      const failed = new Map(failures);
      group.files.forEach((file, index) => {
        if (!failed.has(index)) visit(file, { words: words.subarray(starts[index], starts[index + 1]), stringAt });
      });
    },
  });
}

/** Gives the records that differ their names in the game, from the texts of the stack that each version is in. */
export async function labelChanges(
  { catalogs, changes }: Comparison,
  stacks: Both<Stack>,
  pool: Pool,
  job: Job,
): Promise<void> {
  for (const side of SIDES) {
    const rules = stacks[side].game.recordRules;
    const tags = rules && tagsOf(stacks[side], rules);
    if (!tags || tags.isEmpty) continue;
    await tags.load(pool);
    const named = changes.filter(({ after }) => (side === 'after') === (after !== undefined));
    const byFile = new Map(named.map((change) => [change[side] as number, change]));
    await visitRecords(catalogs[side], [...byFile.keys()], pool, job, (file, record) => {
      const strings = stringFieldsOf(record);
      const name = rules.nameOf((key) => strings.get(foldKey(key)), tags.markupOf);
      const change = byFile.get(file);
      if (name && change) change.label = plainText(rules.render(name)).replaceAll('\n', ' ').trim() || undefined;
    });
  }
}

function stringFieldsOf({ words, stringAt }: PackedRecord): Map<string, string> {
  const strings = new Map<string, string>();
  for (let field = 0; field < words.length; field = nextField(words, field)) {
    if (typeAt(words, field) !== TypeCode.string || countAt(words, field) === 0) continue;
    strings.set(foldKey(stringAt(keyAt(words, field))), stringAt(words[field + FIELD_HEAD]));
  }
  return strings;
}
