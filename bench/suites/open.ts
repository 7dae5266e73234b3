import { FIRST_ROWS, type Suite } from '../harness';
import { bigArz, recordPath } from '../inputs/arz';

const suite: Suite = async (bench) => {
  const path = await bigArz();
  const times = await bench.medians(async () => ({
    ours: await bench.withApp((app) => bench.time(app, () => app.drop([path]), FIRST_ROWS)),
    peer: await bench.peer('plain ARZ open', path),
    maps: await bench.peer('lz4js and a Map per record', path),
  }));
  bench.report({ job: 'Drop to first rows: ARZ', ours: times.ours, against: { name: 'plain', time: times.peer } });
  console.log(times, recordPath(1));
};

export default suite;
