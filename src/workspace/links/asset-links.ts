import type { Reference } from '../../model/asset';
import type { PathRule } from '../../model/game';
import type { Job } from '../../model/job';
import { runBatches } from '../bulk/run-batches';
import { failedOutcome } from '../bulk/visit-batch';
import { assetContext } from '../decode/context';
import { gamePathRule, linkRulesOf } from '../decode/game-paths';
import { lookupsOf } from '../decode/lookups';
import { gameOfStack, readingsOf, resolverOf } from '../decode/resolve';
import { traitsOf } from '../decode/traits';
import { type Finding, findingsOf } from '../findings';
import type { Host } from '../host';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';

export interface Workers {
  host: Host;
  pool: Pool;
}

/** A reference, with the path that it leads to or, if no file is there, the first at which one was looked for. */
export interface ResolvedReference extends Reference {
  target: string;
  isFound: boolean;
  /** Set where it was not found, and the archive that would hold it is not open. */
  unopenedArchive?: string;
}

/** Reads assets in the pool, and hands `take` what each of them names, or why that is unknown. */
export async function readAssetLinks(
  catalog: Catalog,
  files: readonly number[],
  { host, pool }: Workers,
  job: Job,
  take: (file: number, references: ResolvedReference[], failures: Finding[]) => void,
): Promise<void> {
  if (files.length === 0) return;
  const lookups = lookupsOf(catalog);
  const gamePathsOf = gamePathRule(lookups, assetContext({ path: '', codePage: 'utf-8' }, lookups, host, job).load);
  const rules = linkRulesOf(gameOfStack(catalog)?.id);
  await runBatches(catalog, files, pool, job, {
    run: ({ batch, files }, signal) =>
      pool.tasks.links.readReferences(
        { batch, paths: catalog.paths(files), traits: traitsOf(catalog, files[0]) },
        { signal, callbacks: lookups },
      ),
    async take(outcomes, { files }) {
      for (const [index, outcome] of outcomes.entries()) {
        const path = catalog.path(files[index]);
        const references = [...(outcome.failure ? [] : outcome.value), ...(rules?.impliedBy?.(path) ?? [])];
        // The game's rule may read a table of the stack. If that is damaged, only the files that depend on it fail.
        const resolved = await Promise.all(references.map((named) => resolve(catalog, gamePathsOf, named, path))).then(
          (value) => ({ value, failure: outcome.failure }),
          (error) => ({ value: [], failure: failedOutcome(error).failure }),
        );
        const { value, failure } = resolved;
        take(files[index], value, failure ? findingsOf(catalog, files[index], { failure }) : []);
        await job.takeTurn?.();
      }
    },
  });
}

async function resolve(
  catalog: Catalog,
  gamePathsOf: PathRule,
  reference: Reference,
  own: string,
): Promise<ResolvedReference> {
  const { from = own } = reference;
  const gamePaths = await gamePathsOf(reference, from);
  const found = resolverOf(catalog)(reference, from, gamePaths);
  const target = found ?? gamePaths[0] ?? readingsOf(reference.path, from)[0];
  if (found !== undefined) return { ...reference, target, isFound: true };
  const archives = catalog.layers.map(({ name }) => name);
  const unopenedArchive = linkRulesOf(gameOfStack(catalog)?.id)?.unopenedArchiveOf?.(reference, archives);
  return { ...reference, target, isFound: false, unopenedArchive };
}
