import { expect, test } from 'vitest';
import { concat, viewOf } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import { ASSET_SAMPLES } from '../../testing/asset-samples';
import { CORPUS, corpusBytes, readExpectedList, sha256 } from '../../testing/corpus';
import { prose } from '../../testing/random';
import { archiveOf, drop } from '../../testing/workspace';
import { readZip } from '../../testing/zip';
import { batchOf } from '../bulk/batch';
import { BLOB_HOST } from '../host';
import { exportFiles } from './export-files';
import { planExport } from './plan';
import { zipBatch } from './tasks';
import { zipTarget } from './zip-target';

async function zipOf(name: string, archive, convert = false) {
  const { catalog, workspace } = await drop({ [name]: archive });
  const pieces = [];
  const plan = await planExport(catalog, [...catalog.files], 'anywhere', UNWATCHED, { convert });
  await exportFiles(
    plan,
    zipTarget(workspace.pool, async (piece) => void pieces.push(piece)),
    workspace.pool,
    UNWATCHED,
  );
  return concat(pieces);
}

test.skipIf(!CORPUS).each(['v102-xmas.gpf', 'v200-sprites.gpf'])(
  'the ZIP of %s is about its size, and has its files',
  async (name) => {
    const archive = corpusBytes(`grf/${name}`);
    const zip = await zipOf(name, archive);
    expect(zip.length / archive.length).toBeLessThan(1.1);
    const hashes = new Set(Array.from((await readZip(zip)).values(), sha256));
    expect(readExpectedList(`grf/${name}.expected.tsv`).filter(({ hash }) => !hashes.has(hash))).toEqual([]);
  },
);

test.each([
  [0, 8],
  [-3, 0],
  [2, 0],
])('an entry whose packed length is off by %i gets ZIP method %i', async (error, method) => {
  const { catalog } = await drop({ 'a.grf': await archiveOf('grf-200', { 'a.txt': prose(5000), 'b.txt': 'b' }) });
  const file = catalog.find('a.txt');
  const { plan } = catalog.item(file) as never as { plan: { packed: number; length: number } };
  const item = { plan: { ...plan, packed: plan.packed + error, length: plan.length + 2 } };
  const batch = batchOf(catalog.layerOf(file).origin, [item as never]);
  const { bytes } = await zipBatch(
    { batch, paths: ['a.txt'], time: 0 },
    { ...UNWATCHED, emit: async () => {} },
    BLOB_HOST,
  );
  expect(viewOf(bytes).getUint16(8, true)).toBe(method);
});

test('a converting export keeps the files of which a picture or a table would hold only a part', async () => {
  const kept = ASSET_SAMPLES.filter(([id]) => ['str', 'pfx', 'qst', 'cnv', 'w3e', 'w3i', 'chk'].includes(id));
  const files = Object.fromEntries(kept.map(([id, bytes]) => [`a.${id}`, bytes]));
  const exported = await readZip(await zipOf('a.grf', await archiveOf('grf-200', files), true));
  expect(exported.size).toBe(7);
  for (const [path, bytes] of Object.entries(files)) expect(sha256(exported.get(path))).toBe(sha256(bytes));
});
