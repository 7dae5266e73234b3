import type { Sample } from './write';

export async function blizzardSample(): Promise<Sample> {
  return {};
}
