import type { Suite } from '../harness';
import { FIRST_ROWS } from '../harness';
import { bigArz } from '../inputs/arz';
import { mediumGrf } from '../inputs/grf';
import { bigMpq } from '../inputs/mpq';
import type { PeerJob } from '../peers/worker';

const CASES: { name: string; input(): Promise<string>; peers: PeerJob[]; ratio: number }[] = [
  { name: 'GRF, zlib, 420 MB', input: mediumGrf, peers: ['slice and pako per entry'], ratio: 6 },
  {
    name: 'MPQ, zlib, 250 MB',
    input: () => bigMpq('zlib'),
    peers: ['stormjs decode', 'mdx-m3-viewer decode'],
    ratio: 2,
  },
  { name: 'MPQ, PKWARE, 250 MB', input: () => bigMpq('PKWARE'), peers: ['stormjs decode'], ratio: 2 },
  { name: 'MPQ, bzip2, 250 MB', input: () => bigMpq('bzip2'), peers: ['stormjs decode'], ratio: 2 },
  { name: 'ARZ, LZ4, 9 million fields', input: bigArz, peers: ['lz4js and a Map per record'], ratio: 2 },
];

/** Both jobs count the open too, as the peers' times do. No peer exports, so Export all stands beside their decoding. */
const suite: Suite = async (bench) => {
  for (const { name, input, peers, ratio } of CASES) {
    const path = await input();
    const openAnd = (button: string, selector: string, text: string): Promise<number> =>
      bench.withApp(
        async (app) =>
          (await bench.time(app, () => app.drop([path]), FIRST_ROWS)) +
          (await bench.time(app, () => app.button(button).click(), { selector, text })),
      );
    const times = await bench.medians(async () => {
      const round: Record<string, number> = {
        verify: await openAnd('Verify', 'main', 'Every entry is readable'),
        export: await openAnd('Export all', '.notices', 'Exported'),
      };
      for (const peer of peers) round[peer] = await bench.peer(peer, path);
      return round;
    });
    const against = peers.map((peer) => ({ name: peer, time: times[peer] }));
    for (const peer of against)
      bench.report({ job: `Decode everything: ${name}`, ours: times.verify, against: peer, target: { ratio } });
    bench.report({ job: `Export all: ${name}`, ours: times.export, against: against[0] });
  }
};

export default suite;
