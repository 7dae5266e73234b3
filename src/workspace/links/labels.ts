import type { Job } from '../../model/job';
import { countAt, FIELD_HEAD, TypeCode, typeAt } from '../../model/packed-record';
import { plainText } from '../../model/record-rules';
import type { Pool } from '../pool';
import type { Stack } from '../stack/stack';
import { heldRecordsOf } from '../tables/held-records';
import { assignSlots, findFields } from '../tables/record-fields';
import { inSlices } from './slices';
import { tagsOf } from './tags';

/** Gives the records their names in the game, as `catalog.labels`. It returns at once without texts, or when done. */
export async function labelRecords(stack: Stack, pool: Pool, job: Job): Promise<void> {
  const { catalog } = stack;
  const rules = stack.game.recordRules;
  if (!rules || catalog.labels) return;
  const [tags, records] = [tagsOf(stack, rules), heldRecordsOf(catalog)];
  if (tags.isEmpty || records.files.length === 0) return;
  await Promise.all([tags.load(pool), records.load(records.files, pool, job)]);

  const { slots } = assignSlots(rules.nameKeys);
  const slotOf = new Map(rules.nameKeys.map((key, slot) => [key, slot]));
  const values: (string | undefined)[] = rules.nameKeys.map(() => undefined);
  const valueOf = (key: string): string | undefined => values[slotOf.get(key) ?? -1];
  const labels = new Map<number, string>();
  let files: Uint32Array;
  const scan = records.scanner((layer) => {
    const readValues = findFields(layer, slots, (slot, words, field) => {
      if (typeAt(words, field) !== TypeCode.string || countAt(words, field) === 0) return;
      values[slot] = layer.stringAt(words[field + FIELD_HEAD]);
    });
    return (words, start, end, index) => {
      values.fill(undefined);
      readValues(words, start, end, index);
      const name = rules.nameOf(valueOf, tags.markupOf);
      const label = name && plainText(rules.render(name)).replaceAll('\n', ' ').trim();
      if (label) labels.set(files[index], label);
    };
  });
  await inSlices(records.files, job, (slice) => {
    files = slice;
    scan(slice);
  });
  if (catalog.labels) return;
  catalog.labels = labels;
  stack.revision++;
}
