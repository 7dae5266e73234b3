import { missingBaseOf } from '../links/dangling';
import { partialGraphOf } from '../links/graph';
import type { CheckRun } from './run';

export async function checkLinks(run: CheckRun): Promise<void> {
  const graph = partialGraphOf(run);
  await graph.read(run.users, run.workers, run.job);
  const unopened = new Set<string>();
  let hasMissing = false;
  for (const file of run.users) {
    for (const use of graph.usesBy(file)) {
      const missing = graph.missing.get(graph.targetOf(use));
      if (missing?.unopenedArchive) unopened.add(missing.unopenedArchive);
      else if (missing) {
        hasMissing = true;
        const message = 'no open archive has this file';
        run.report(file, { rule: 'missing-file', severity: 'error', subject: missing.path, message }, graph.keyOf(use));
      }
    }
  }
  for (const { ref, severity, message } of graph.unreadable(run.users)) {
    if (ref && severity === 'error') run.report(run.catalog.fileOf(ref), { rule: 'unreadable', severity, message });
  }
  const base = hasMissing && missingBaseOf(run);
  if (base) run.note(`the game's ${base} is not open, so what the game itself has counts as missing`);
  if (unopened.size > 0)
    run.note(`links into archives that are not open were not checked: ${[...unopened].join(', ')}`);
}
