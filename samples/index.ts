import type { Input } from '../src/workspace/stack/layer';

/** Each gives its archives by path. They are written on the spot, so they cost no download and no request. */
const SAMPLES = {
  arz: async () => (await import('./crate')).crateSample(),
  grf: async () => (await import('./ragnarok')).ragnarokSample(),
  mpq: async () => (await import('./blizzard')).blizzardSample(),
};

export type SampleId = keyof typeof SAMPLES;

export async function makeSample(id: SampleId): Promise<Input[]> {
  return Object.entries(await SAMPLES[id]()).map(([path, bytes]) => ({ path, source: new Blob([bytes]), sample: id }));
}
