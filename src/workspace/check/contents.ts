import { ASSET_FORMATS } from '../../assets';
import { inTurns } from '../../model/job';
import { extensionOf } from '../../model/paths';
import { runBatches } from '../bulk/run-batches';
import { lookupsOf } from '../decode/lookups';
import { traitsOf } from '../decode/traits';
import type { CheckRun } from './run';

/** What file managers, version control and editors leave in a folder. */
const STRAY =
  /(?:^|\/)(?:thumbs\.db|ehthumbs\.db|desktop\.ini|\.ds_store|\._[^/]*|\.gitignore|\.gitattributes)$|(?:^|\/)(?:__macosx|\.git|\.svn|\.hg)\/|(?:\.(?:bak|tmp|swp|orig)|~)$/i;

const READ_EXTENSIONS = new Set(
  ASSET_FORMATS.flatMap(({ decoders, faults, extensions }) => (faults || !decoders.text ? extensions : [])),
);

/** Finds stray files by their names, and reads those whose extension promises something. */
export async function checkFiles({ catalog, files, workers: { pool }, job, report }: CheckRun): Promise<void> {
  const toRead: number[] = [];
  await inTurns(files, job, (file) => {
    if (catalog.layerOf(file).archive.records) return;
    const path = catalog.path(file);
    if (STRAY.test(path)) {
      report(file, {
        rule: 'stray-file',
        severity: 'warning',
        message: 'another program left it behind, and the game does not use it',
      });
    } else if (READ_EXTENSIONS.has(extensionOf(path))) toRead.push(file);
  });
  await runBatches(catalog, toRead, pool, job, {
    run: ({ batch, files }, signal) =>
      pool.tasks.check.checkContents(
        { batch, paths: catalog.paths(files), traits: traitsOf(catalog, files[0]) },
        { signal, callbacks: lookupsOf(catalog) },
      ),
    take: (outcomes, { files }) =>
      outcomes.forEach((outcome, index) => {
        if (outcome.failure)
          report(files[index], { rule: 'unreadable', severity: 'error', message: outcome.failure.message });
        else for (const fault of outcome.value) report(files[index], fault);
      }),
  });
}
