import type { Sample } from './write';

export async function ragnarokSample(): Promise<Sample> {
  return {};
}
