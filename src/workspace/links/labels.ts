import type { Job } from '../../model/job';
import { plainText } from '../../model/record-rules';
import type { Pool } from '../pool';
import { heldRecordsOf } from '../records/held-records';
import { sweepFirstStrings } from '../records/record-strings';
import type { Stack } from '../stack/stack';
import { tagsOf } from './tags';

/** Gives the records their names in the game, as `catalog.labels`. It returns at once without texts, or when done. */
export async function labelRecords(stack: Stack, pool: Pool, job: Job): Promise<void> {
  const { catalog } = stack;
  const rules = stack.game.recordRules;
  if (!rules || catalog.labels) return;
  const tags = tagsOf(stack, rules);
  if (tags.isEmpty || heldRecordsOf(catalog).files.length === 0) return;
  await tags.load(pool);

  const labels = new Map<number, string>();
  const labelAll = sweepFirstStrings(catalog, rules.nameKeys, (file, valueOf) => {
    const name = rules.nameOf(valueOf, tags.markupOf);
    const label = name && plainText(rules.render(name)).replaceAll('\n', ' ').trim();
    if (label) labels.set(file, label);
  });
  await labelAll(pool, job);
  stack.setLabels(catalog, labels);
}
