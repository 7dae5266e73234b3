import type { CheckContext } from '../../model/check';
import { inTurns } from '../../model/job';
import { failedOutcome } from '../bulk/visit-batch';
import { contextOfFile } from '../decode/decode';
import { heldRecordsOf } from '../records/held-records';
import { fieldsOf, loadedRecord } from '../records/packed';
import { classOf } from '../records/record-sheet';
import type { CheckRun } from './run';

/** A game's rule may concern several files, so it gets all those that an edit can have broken. */
export async function checkGameRules({
  catalog,
  game,
  users: files,
  workers,
  job,
  report,
  note,
}: CheckRun): Promise<void> {
  const rules = files.length > 0 ? await game.loadCheckRules?.() : undefined;
  if (!rules) return;
  const { findSiblings, resolve, read, load } = contextOfFile(catalog, files[0], workers.host, {}, job);
  const records = heldRecordsOf(catalog);
  const context: CheckContext = {
    ...{ findSiblings, resolve, read, load },
    signal: job.signal,
    paths: catalog.paths(files),
    async forEachRecord(className, visit) {
      const wanted = records.among(files).filter((file) => classOf(catalog, file) === className);
      await records.load(wanted, workers.pool, job);
      await inTurns(wanted, job, (file) => visit(catalog.path(file), fieldsOf(loadedRecord(catalog, file))));
    },
  };
  const checked = new Set(files);
  for (const rule of rules) {
    try {
      for (const { path, field, ...fault } of await rule(context)) {
        const file = catalog.find(path);
        if (file !== undefined && checked.has(file)) report(file, fault, field);
      }
    } catch (error) {
      note(`one of the rules of ${game.label} could not be checked: ${failedOutcome(error).failure?.message}`);
    }
  }
}
