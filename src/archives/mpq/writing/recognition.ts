import { Flag, Special } from '../common/layout';
import { STARCRAFT, WARCRAFT_3 } from '../common/profiles';
import { methodsOf } from '../entries/entry';
import { attributesOf } from '../reading/attributes';
import type { MpqStorage } from '../reading/storage';
import { PRESETS } from './presets';

/** Entries lie in the order of their hashes, so the first ones are a fair sample. */
const SAMPLE_SIZE = 32;

/** The methods that came after StarCraft and Diablo II. */
export const LATE_METHOD = /zlib|bzip2|LZMA|sparse/;

const verdicts = new WeakMap<MpqStorage, Promise<string>>();

/** The id of the preset for the game that reads an archive. */
export function presetIdOf(storage: MpqStorage): Promise<string> {
  const verdict = verdicts.get(storage) ?? recognise(storage);
  verdicts.set(storage, verdict);
  return verdict;
}

/** Every game reads PKWARE, so only an archive that is packed with later methods alone is taken for a later game's. */
async function recognise(storage: MpqStorage): Promise<string> {
  const { header, profile } = storage.located;
  if (header.version > 1) return PRESETS.find(({ recipe }) => recipe.version === header.version)?.id as string;
  if (profile === STARCRAFT) return 'starcraft';
  if (profile === WARCRAFT_3 || /^war3/i.test(storage.fileName)) return 'warcraft3';

  const entries = Array.from({ length: storage.count }, (_, entry) => entry);
  const flagged = (flags: number): number[] => entries.filter((entry) => storage.flagsOf(entry) & flags);
  const compressed = flagged(Flag.compressed);
  if (flagged(Flag.imploded).length > 0) return compressed.length > 0 ? 'starcraft' : 'diablo';
  if (flagged(Flag.deletion | Flag.patch).length > 0) return 'wow-classic';

  const methods = await sampleMethods(storage, compressed);
  if (methods.includes('PKWARE') || !methods.some((method) => LATE_METHOD.test(method))) return 'starcraft';
  return flagged(Flag.singleUnit).length > 0 || (await recordsMd5(storage, entries)) ? 'wow-classic' : 'warcraft3';
}

/** `(attributes)` packs well even where no other file does. */
async function sampleMethods(storage: MpqStorage, compressed: readonly number[]): Promise<string[]> {
  const attributes = storage.names.ownerOf(Special.attributes);
  const sample = compressed.slice(0, SAMPLE_SIZE).concat(attributes ?? []);
  const found = await Promise.all(
    sample.map((entry) => methodsOf(storage.source, storage.plan(entry), storage.shared)),
  );
  return found.flatMap((methods) => methods ?? []);
}

async function recordsMd5(storage: MpqStorage, entries: readonly number[]): Promise<boolean> {
  const attributes = await attributesOf(storage);
  return entries.some((entry) =>
    attributes?.checksumsOf(storage.blockOf(entry)).some(({ algorithm }) => algorithm === 'MD5'),
  );
}
