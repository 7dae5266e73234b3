import { concerning } from '../../bytes/errors';
import type { Checksum } from '../../model/archive';
import { Mark } from '../../model/entries';
import type { Job } from '../../model/job';
import { runBatches } from '../bulk/run-batches';
import { type Finding, findingAboutLayer, findingsOf, lossesOf, worstFirst } from '../findings';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';

export interface VerifyResult {
  checked: number;
  bytes: number;
  findings: Finding[];
}

/** Reads every entry of every layer that is switched on, shadowed ones too, and checks every sum there is. */
export async function verify({ catalog, layers }: Stack, pool: Pool, job: Job): Promise<VerifyResult> {
  const files = Array.from({ length: catalog.count }, (_, file) => file).filter(
    (file) => !(catalog.marks(file) & (Mark.deletion | Mark.removed)),
  );
  const findings = lossesOf(catalog);
  let bytes = 0;
  await runBatches(catalog, files, pool, job, {
    run: async ({ batch, files, isHuge }, signal) =>
      pool.tasks.verify.verifyBatch({ batch, isHuge, sums: await advisorySums(catalog, files) }, { signal }),
    take(outcomes, { files }) {
      outcomes.forEach((outcome, index) => {
        if (!outcome.failure) bytes += outcome.value;
        if (outcome.failure || outcome.warnings) findings.push(...findingsOf(catalog, files[index], outcome));
      });
    },
  });
  for (const layer of catalog.layers) findings.push(...(await verifyArchive(layer, job)));
  for (const layer of layers)
    if (!layer.enabled) findings.push(findingAboutLayer(layer, 'note', 'it is switched off, and was not checked'));
  return { checked: files.length, bytes, findings: worstFirst(findings) };
}

async function advisorySums(catalog: Catalog, files: readonly number[]): Promise<Checksum[][]> {
  const { archive } = catalog.layerOf(files[0]);
  if (!archive.advisoryChecksums) return [];
  return Promise.all(files.map((file) => archive.advisoryChecksums?.(catalog.entryOf(file)) ?? []));
}

async function verifyArchive(layer: Layer, job: Job): Promise<Finding[]> {
  const { archive, name } = layer;
  const found = await archive.verify?.(job).catch((error) => Promise.reject(concerning(name, error)));
  return [
    ...archive.warnings.map((warning) => findingAboutLayer(layer, 'warning', warning)),
    ...(found ?? []).map(({ severity, message }) => findingAboutLayer(layer, severity, message)),
  ];
}
