import { concat } from '../../bytes/arrays';
import { KiB, MiB } from '../../bytes/limits';
import type { ByteSource, SourceSpec } from '../../bytes/source';
import { createHasher, loadChecksums } from '../../codecs/checksums';
import type { Host } from '../../workspace/host';
import type { Layer } from '../../workspace/stack/layer';

const WINDOW_SIZE = MiB;
const MAX_WINDOWS = 128;
const V1_END_SIZE = 256 * KiB;

/** Tells files apart whatever their names and dates: by every byte, or beyond 128 MiB by as much, spread from end to end. */
export async function digestOf(file: ByteSource): Promise<string> {
  const hasher = await createHasher('MD5');
  const count = Math.min(MAX_WINDOWS, Math.ceil(file.size / WINDOW_SIZE));
  for (let index = 0; index < count; index++) {
    const offset = index === 0 ? 0 : Math.round(((file.size - WINDOW_SIZE) * index) / (count - 1));
    const bytes = await file.read(offset, WINDOW_SIZE);
    hasher.update(bytes);
    file.release?.(bytes);
  }
  return hasher.digest();
}

const digests = new WeakMap<Layer, Promise<string | undefined>>();

/** Gives `undefined` for a file that has changed on disk since it was opened. */
export function digestOfLayer(layer: Layer, host: Host): Promise<string | undefined> {
  const { diskPaths, original, input } = layer;
  // A folder is known by the paths and sizes of its files.
  const source = (): SourceSpec =>
    diskPaths ? new Blob([JSON.stringify([diskPaths, [...original.entries.sizes]])]) : input.source;
  const digest = digests.get(layer) ?? digestOf(host.open(source())).catch(() => undefined);
  digests.set(layer, digest);
  return digest;
}

/** How version 1's fingerprints of new MPQs start. Empty MPQs are no longer written as they were then. */
const V1_NEW_MPQS: Record<string, string | undefined> = {
  warcraft3: '216 2 ',
  diablo: '112 1 ',
  starcraft: '112 1 ',
  'wow-classic': '235 2 ',
  wow: '255 2 ',
  'wow-beta': '426 2 ',
  starcraft2: '615 2 ',
};

/** Version 1 knew an archive by its size, its number of entries and its two ends. */
export async function hasFingerprintV1(layer: Layer, fingerprint: string, host: Host): Promise<boolean> {
  const newMpq = layer.variety && V1_NEW_MPQS[layer.variety];
  if (newMpq) return fingerprint.startsWith(newMpq);
  const file = host.open(layer.input.source);
  const start = `${file.size} ${layer.original.entries.count} `;
  if (!fingerprint.startsWith(start)) return false;
  const ends = [0, Math.max(0, file.size - V1_END_SIZE)].map((offset) => file.read(offset, V1_END_SIZE));
  return fingerprint === start + (await loadChecksums()).hex('MD5', concat(await Promise.all(ends)));
}
