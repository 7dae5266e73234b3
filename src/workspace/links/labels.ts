import type { Job } from '../../model/job';
import { countAt, FIELD_HEAD, TypeCode, typeAt } from '../../model/packed-record';
import { plainText } from '../../model/record-rules';
import type { Pool } from '../pool';
import { heldRecordsOf } from '../records/held-records';
import { assignSlots, findFields } from '../records/record-fields';
import type { Stack } from '../stack/stack';
import { sweep } from './sweep';
import { tagsOf } from './tags';

/** Gives the records their names in the game, as `catalog.labels`. It returns at once without texts, or when done. */
export async function labelRecords(stack: Stack, pool: Pool, job: Job): Promise<void> {
  const { catalog } = stack;
  const rules = stack.game.recordRules;
  if (!rules || catalog.labels) return;
  const tags = tagsOf(stack, rules);
  if (tags.isEmpty || heldRecordsOf(catalog).files.length === 0) return;
  await tags.load(pool);

  const { slots } = assignSlots(rules.nameKeys);
  const slotOf = new Map(rules.nameKeys.map((key, slot) => [key, slot]));
  const values: (string | undefined)[] = rules.nameKeys.map(() => undefined);
  const valueOf = (key: string): string | undefined => values[slotOf.get(key) ?? -1];
  const labels = new Map<number, string>();
  const visitAll = sweep(catalog, (layer) => {
    const readValues = findFields(layer, slots, (slot, words, field) => {
      if (typeAt(words, field) !== TypeCode.string || countAt(words, field) === 0) return;
      values[slot] = layer.stringAt(words[field + FIELD_HEAD]);
    });
    return (words, start, end, file) => {
      values.fill(undefined);
      readValues(words, start, end, file);
      const name = rules.nameOf(valueOf, tags.markupOf);
      const label = name && plainText(rules.render(name)).replaceAll('\n', ' ').trim();
      if (label) labels.set(file, label);
    };
  });
  await visitAll(pool, job);
  if (catalog.labels) return;
  catalog.labels = labels;
  stack.revision++;
}
