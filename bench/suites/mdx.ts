import { createRequire } from 'node:module';
import { parseMDX } from 'war3-model';
import { mpq } from '../../src/archives/mpq';
import { readMdx } from '../../src/assets/models/mdx/read';
import type { Bytes } from '../../src/bytes/arrays';
import { openWith } from '../../src/testing/archives';
import { CORPUS, corpusBytes } from '../../src/testing/corpus';
import type { Suite } from '../harness';

const ViewerModel = createRequire(import.meta.url)('mdx-m3-viewer/dist/cjs/parsers/mdlx/model.js').default;

const MAPS = ['w3-bad-zlib-checksum.w3x', 'w3-imploded-16m-sectors.w3x'];
/** mdx-m3-viewer cannot read version 1100, so no model of that version is among them. */
const LOOSE = ['units/human/footman/footman.mdx', 'units/human/waterelemental/waterelemental.mdx', 'v1000-candle.mdx'];
const PASSES = 100;

const PARSERS = {
  ours: (bytes: Bytes) => readMdx(bytes, 'utf-8'),
  'war3-model': (bytes: Bytes) => parseMDX(bytes.buffer),
  'mdx-m3-viewer': (bytes: Bytes) => new ViewerModel().load(bytes),
};

async function loadModels(): Promise<Bytes[]> {
  const models = LOOSE.map((path) => corpusBytes(`mpq/loose/warcraft3/${path}`));
  for (const name of MAPS) {
    const { paths, read } = await openWith(mpq, corpusBytes(`mpq/${name}`), name);
    for (const [entry, path] of paths().entries()) if (/\.mdx$/i.test(path)) models.push((await read(entry)).slice());
  }
  return models;
}

/**
 * All three run in this process, from bytes in memory to their own form of the model. Ours checks the size of each
 * track and leaves its keys in the file until a sequence is sampled, while the peers copy every key.
 */
const suite: Suite = async (bench) => {
  if (!CORPUS) return;
  const models = await loadModels();
  function time(parse: (bytes: Bytes) => unknown): number {
    const start = performance.now();
    for (let pass = 0; pass < PASSES; pass++) for (const model of models) parse(model);
    return performance.now() - start;
  }
  const { ours, ...peers } = await bench.medians(async () =>
    Object.fromEntries(Object.entries(PARSERS).map(([name, parse]) => [name, time(parse)])),
  );
  const job = `Parse MDX in Node: ${models.length} real models, ${PASSES} times`;
  for (const [name, time] of Object.entries(peers))
    bench.report({ job, ours, against: { name, time }, target: { ratio: 2 } });
};

export default suite;
