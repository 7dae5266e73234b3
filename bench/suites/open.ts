import { FIRST_ROWS, type Suite } from '../harness';
import { bigArz, recordPath } from '../inputs/arz';
import { grfOf, grfPath } from '../inputs/grf';
import { bigMpq, mpqPath } from '../inputs/mpq';
import type { PeerJob } from '../peers/worker';

const HEX_ROW = '.hex-bytes [data-offset]';

/** `entries` are two files of the same kind: the first loads the viewer, and the second is timed. */
const CASES: {
  name: string;
  input(): Promise<string>;
  peers: PeerJob[];
  ratio?: number;
  entries: string[];
  content: string;
}[] = [
  {
    name: 'GRF, 250,000 entries, 4.1 GB',
    input: () => grfOf(250_000, 86),
    peers: ['grf-extractor open'],
    ratio: 3,
    entries: [1, 100_000].map(grfPath),
    content: HEX_ROW,
  },
  {
    name: 'MPQ, 20,000 files',
    input: () => bigMpq('zlib'),
    peers: ['stormjs open'],
    ratio: 3,
    entries: [1, 10_000].map(mpqPath),
    content: HEX_ROW,
  },
  {
    name: 'ARZ, 35,000 records',
    input: bigArz,
    peers: ['plain ARZ open'],
    entries: [1, 20_000].map(recordPath),
    content: '[role=row]',
  },
];

const suite: Suite = async (bench) => {
  for (const { name, input, peers, ratio, entries, content } of CASES) {
    const path = await input();
    const times = await bench.medians(async () => {
      const round: Record<string, number> = await bench.withApp(async (app) => {
        const open = await bench.time(app, () => app.drop([path]), FIRST_ROWS);
        const shown: number[] = [];
        let keystroke = 0;
        for (const entry of entries) {
          keystroke = await bench.time(app, () => app.filter.fill(entry), {
            selector: `[role=treeitem][aria-label="${entry}"]`,
          });
          const heading = { selector: `main:has(${content}) h2`, text: entry.split('/').at(-1) };
          shown.push(await bench.time(app, () => app.row(entry).click(), heading));
        }
        return { open, keystroke, next: shown[1] };
      });
      round.cold = await bench.withApp((app) => bench.time(app, () => app.drop([path]), FIRST_ROWS), { isCold: true });
      for (const peer of peers) round[peer] = await bench.peer(peer, path);
      return round;
    });
    for (const peer of peers) {
      bench.report({
        job: `Drop to first rows: ${name}`,
        ours: times.open,
        against: { name: peer, time: times[peer] },
        target: ratio ? { ratio } : undefined,
      });
    }
    bench.report({ job: `The same, dropped as soon as the page has loaded: ${name}`, ours: times.cold });
    bench.report({ job: `Filter keystroke: ${name}`, ours: times.keystroke, target: { budget: 50 } });
    bench.report({
      job: `Click to content, once its viewer is loaded: ${name}`,
      ours: times.next,
      target: { budget: 50 },
    });
  }
};

export default suite;
