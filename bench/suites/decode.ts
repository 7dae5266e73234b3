import type { Suite } from '../harness';
import { FIRST_ROWS } from '../harness';
import { bigArz } from '../inputs/arz';
import { mediumGrf } from '../inputs/grf';
import { bigMpq } from '../inputs/mpq';
import type { PeerJob } from '../peers/worker';

/** An export of an MPQ may cost this many times what decoding it does. */
const MAX_EXPORT_COST = 1.15;

const CASES: { name: string; input(): Promise<string>; other: PeerJob; ratio: number; exports?: boolean }[] = [
  { name: 'GRF, zlib, 420 MB', input: mediumGrf, other: 'slice and pako per entry', ratio: 6, exports: true },
  { name: 'MPQ, zlib, 250 MB', input: () => bigMpq('zlib'), other: 'stormjs decode', ratio: 2, exports: true },
  { name: 'MPQ, PKWARE, 250 MB', input: () => bigMpq('PKWARE'), other: 'stormjs decode', ratio: 2, exports: true },
  { name: 'MPQ, bzip2, 250 MB', input: () => bigMpq('bzip2'), other: 'stormjs decode', ratio: 2 },
  { name: 'ARZ, LZ4, 9 million fields', input: bigArz, other: 'lz4js and a Map per record', ratio: 2 },
];

/** Both jobs count the open too, as the other side does. No peer exports, so Export all stands beside their decoding. */
const suite: Suite = async (bench) => {
  for (const { name, input, other, ratio, exports } of CASES) {
    const path = await input();
    const openAnd = (button: string, selector: string, text: string): Promise<number> =>
      bench.withApp(
        async (app) =>
          (await bench.time(app, () => app.drop([path]), FIRST_ROWS)) +
          (await bench.time(app, () => app.button(button).click(), { selector, text })),
      );
    const times = await bench.medians(async () => ({
      verify: await openAnd('Verify', 'main', 'Every entry is readable'),
      export: exports ? await openAnd('Export all', '.notices', 'Exported') : 0,
      other: await bench.peer(other, path),
    }));
    const against = { name: other, time: times.other };
    const exported = { job: `Export all: ${name}`, ours: times.export };
    if (exports) bench.report({ ...exported, against });
    if (exports && name.startsWith('MPQ')) {
      const own = { name: 'our Verify', time: times.verify };
      bench.report({ ...exported, against: own, target: { ratio: 1 / MAX_EXPORT_COST } });
    }
    bench.report({ job: `Verify, which keeps nothing: ${name}`, ours: times.verify, against, target: { ratio } });
  }
};

export default suite;
