import type { Job } from '../../model/job';
import { plainText } from '../../model/record-rules';
import { foldKey } from '../../model/records';
import { tagsOf } from '../links/tags';
import type { Pool } from '../pool';
import { stringFieldsOf, visitRecords } from '../records/packed';
import type { Stack } from '../stack/stack';
import { type Both, type Comparison, SIDES } from './change';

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
