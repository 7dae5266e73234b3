import type { Sample } from './write';

export async function crateSample(): Promise<Sample> {
  return {};
}
