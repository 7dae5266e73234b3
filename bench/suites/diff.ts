import { readFileSync } from 'node:fs';
import type { NewRecord } from '../../samples/write';
import { saveItems } from '../../samples/write';
import { arz } from '../../src/archives/crate/arz';
import { type ByteStrings, byteStringAt } from '../../src/bytes/byte-strings';
import { decodeText } from '../../src/codecs/text';
import { unpackRecord } from '../../src/model/packed-record';
import { openWith } from '../../src/testing/archives';
import { type Bench, FIRST_ROWS, type Suite } from '../harness';
import { bigArz, RECORD_COUNT } from '../inputs/arz';
import { cachedInput } from '../inputs/cache';
import { timeFirst } from './query';

const MAX_QUERIES = 3;

/** The same records written last to first, which renumbers the strings and so changes every stored byte. */
function rebuilt(path: string): Promise<string> {
  return cachedInput('records-rebuilt.arz', async (target) => {
    const { archive, paths, read } = await openWith(arz, new Uint8Array(readFileSync(path)), path);
    const strings = archive.records?.strings as ByteStrings;
    const texts = Array.from(strings.starts, (_, id) => decodeText(byteStringAt(strings, id), archive.codePage));
    async function* records(): AsyncGenerator<NewRecord> {
      for (const [entry, path] of [...paths().entries()].reverse()) {
        yield { path, fields: unpackRecord(await read(entry), (id) => texts[id]) };
      }
    }
    await saveItems(target, 'arz-grim-dawn', await Array.fromAsync(records()));
  });
}

const timeDiff = (bench: Bench, paths: string[]): Promise<number> =>
  bench.withApp(async (app) => {
    await bench.time(app, () => app.drop(paths), FIRST_ROWS);
    const done = { selector: '.diff-filters:has(+ * [role=treeitem]) button', text: `${RECORD_COUNT / 100} changed` };
    return bench.time(app, () => app.button('Diff').click(), done);
  });

const suite: Suite = async (bench) => {
  const [before, after] = [await bigArz(), await bigArz({ edited: true })];
  const renumbered = await rebuilt(after);
  const times = await bench.medians(async () => ({
    query: (await bench.withApp((app) => timeFirst(bench, app, before))).first,
    sameStrings: await timeDiff(bench, [before, after]),
    renumbered: await timeDiff(bench, [before, renumbered]),
  }));
  const goal = {
    against: { name: 'our first query of all fields', time: times.query },
    target: { ratio: 1 / MAX_QUERIES },
  };
  bench.report({ job: 'Diff of 35,000 records, 1% changed', ours: times.sameStrings, ...goal });
  bench.report({ job: 'The same with every string renumbered', ours: times.renumbered, ...goal });
};

export default suite;
