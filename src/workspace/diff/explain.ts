import { isNameOf } from '../../assets';
import type { Job } from '../../model/job';
import { failedOutcome } from '../bulk/visit-batch';
import { fieldsOf, type PackedRecord, visitRecords } from '../records/packed';
import type { Workspace } from '../workspace';
import type { CellChange } from './cells';
import { awaitBoth, type Both, type Change, type Comparison, mapBoth } from './change';
import { FilePair } from './details';
import { compareFields, type FieldChange } from './fields';
import { isContext, type Line } from './lines';

/** This many changes at once keep the pool busy without blocking this thread. */
const CHANGES_AT_A_TIME = 400;

/** A change with what differs inside it, if it is a record, a table or a text. */
export interface ExplainedChange extends Change {
  fields?: FieldChange[];
  cells?: CellChange[];
  lines?: Line[];
  sizes?: Both<number>;
}

/** The changes in their order, a few at a time. */
export async function* explain(
  { catalogs }: Comparison,
  changes: readonly Change[],
  workspace: Workspace,
  job: Job,
): AsyncGenerator<ExplainedChange> {
  const quietly: Job = { signal: job.signal, progress: () => {} };
  const weightOf = ({ kind, after }: Change): number =>
    kind === 'changed' ? catalogs.after.storedSize(after as number) : 0;
  const total = changes.reduce((sum, change) => sum + weightOf(change), 0);
  let done = 0;
  for (let start = 0; start < changes.length; start += CHANGES_AT_A_TIME) {
    const some = changes.slice(start, start + CHANGES_AT_A_TIME);
    const records = await awaitBoth(
      mapBoth(catalogs, async (catalog, side) => {
        const byFile = new Map<number | undefined, PackedRecord>();
        const files = some.flatMap((change) => (hasValues(change) ? (change[side] ?? []) : []));
        await visitRecords(catalog, files, workspace.pool, quietly, (file, record) => byFile.set(file, record));
        return byFile;
      }),
    );
    for (const change of some) {
      job.signal.throwIfAborted();
      const { before, after } = mapBoth(records, (byFile, side) => byFile.get(change[side]));
      const isUnpacked = change.kind === 'changed' ? before && after : before || after;
      const pair = new FilePair(catalogs, change, workspace);
      if (isUnpacked)
        yield {
          ...change,
          fields: compareFields(mapBoth({ before, after }, (record) => (record ? fieldsOf(record) : []))),
        };
      else if (change.kind === 'changed') yield { ...change, ...(await explainFile(pair, quietly)) };
      else if (hasValues(change) && isNameOf('record', change.path))
        yield { ...change, ...(await explainRecord(pair)) };
      else yield change;
      done += weightOf(change);
      job.progress(done, total);
    }
  }
}

const hasValues = ({ kind }: Change): boolean => kind === 'changed' || kind === 'added' || kind === 'removed';

/** For a record in text form that only one version has. */
const explainRecord = (pair: FilePair): Promise<Partial<ExplainedChange>> =>
  pair.fields().then(
    (fields) => ({ fields }),
    (error) => ({ error: `its values cannot be read: ${failedOutcome(error).failure?.message}` }),
  );

async function explainFile(pair: FilePair, job: Job): Promise<Partial<ExplainedChange>> {
  let sizes: Both<number> | undefined;
  try {
    sizes = mapBoth(await pair.sources(), ({ size }) => size);
    const [aspect] = await pair.aspects();
    if (aspect === 'record') return { sizes, fields: await pair.fields() };
    if (aspect === 'table') return { sizes, cells: await pair.cells() };
    if (aspect === 'text') return { sizes, lines: (await pair.lines(job)).lines.filter((line) => !isContext(line)) };
    return { sizes };
  } catch (error) {
    // An edit may replace an entry that never could be read.
    const trouble = sizes ? 'its bytes differ, but it cannot be decoded' : 'one of its versions cannot be read';
    return { sizes, error: `${trouble}: ${failedOutcome(error).failure?.message}` };
  }
}
