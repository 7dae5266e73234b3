import { sweepFieldTests } from '../records/field-tests';
import { heldRecordsOf } from '../records/held-records';
import type { CheckRun, Fault } from './run';

export async function checkTags({ catalog, game, tags, users, workers, job, report, note }: CheckRun): Promise<void> {
  const rules = game.recordRules;
  const records = heldRecordsOf(catalog).among(users);
  if (!rules || !tags || records.length === 0) return;
  if (tags.isEmpty) return note(`tags were not checked, since no texts are open. Add ${rules.textArchive}`);
  await tags.load(workers.pool);
  for (const { ref, message } of tags.findings) {
    if (ref) report(catalog.fileOf(ref), { rule: 'unreadable', severity: 'error', message });
  }
  const faultOf = (key: string, value: string): Fault | undefined =>
    rules.isTag(key, value) && tags.markupOf(value) === undefined
      ? { rule: 'missing-tag', severity: 'error', subject: value, message: 'no open text defines this tag' }
      : undefined;
  const testAll = sweepFieldTests<Fault>(
    catalog,
    () => '',
    (_, key) => ({ ofString: (value) => faultOf(key, value) }),
    (file, key, fault) => report(file, fault, key),
  );
  await testAll(workers.pool, job, records);
}
