import { type NewFile, type NewItems, saveItems } from '../../samples/write';
import { CODE_PAGE } from '../archives/crate/arz/layout';
import { Attribute } from '../archives/mpq/common/layout';
import { PRESETS } from '../archives/mpq/writing/presets';
import { DEFAULT_RECIPE, type Recipe } from '../archives/mpq/writing/recipe';
import { prepareMpq } from '../archives/mpq/writing/saver';
import type { Bytes } from '../bytes/arrays';
import { type ByteTarget, writeToMemory } from '../bytes/target';
import { loadStrictEncoder } from '../model/strict-encoder';
import { loadKinds } from '../workspace/open/varieties';
import { type GrfOptions, writeAlpha, writeGrf } from './grf-writer';

/** The ids of the writers that keep no sum of some entries, whose damage therefore cannot always be noticed. */
export const UNSUMMED = /arcturus|alpha|mpq-v1|single-units|diablo|starcraft$/;

export interface TestWriter {
  id: string;
  format: string;
  extension: string;
  holds: 'files' | 'records';
  write(target: ByteTarget, items: NewItems): Promise<void>;
}

/** Runs the MPQ saver with settings that no game's preset has. */
export function writeMpq(target: ByteTarget, files: NewItems, settings: Partial<Recipe> = {}): Promise<void> {
  const preset = { ...PRESETS[0], id: 'custom', recipe: { ...DEFAULT_RECIPE, ...settings } };
  return saveItems(target, preset.id, files, (request, job) =>
    prepareMpq({ ...request, encrypt: preset.recipe.encrypted }, job, preset),
  );
}

function unusual(
  id: string,
  format: string,
  write: (target: ByteTarget, files: Iterable<NewFile>) => Promise<void>,
  extension = format,
): TestWriter {
  return { id, format, extension, holds: 'files', write };
}
const grf = (id: string, options: GrfOptions) =>
  unusual(id, 'grf', (target, files) => writeGrf(target, files, options));
const mpq = (id: string, settings: Partial<Recipe>) =>
  unusual(id, 'mpq', (target, files) => writeMpq(target, files, settings));

/** What Rummage reads but does not offer to save. */
const UNUSUAL = [
  grf('grf-200-des', { des: true }),
  grf('grf-103', { version: 0x103 }),
  unusual('grf-alpha', 'grf', (target, files) => writeAlpha(target, files, true)),
  unusual('arcturus-pak', 'grf', (target, files) => writeAlpha(target, files, false), 'pak'),
  mpq('mpq-v1', {}),
  mpq('mpq-v1-encrypted', { encrypted: true }),
  mpq('mpq-v2-single-units', { version: 2, singleUnitLimit: Infinity }),
  mpq('mpq-v4', { version: 4, attributes: Attribute.crc32 | Attribute.md5, md5ChunkSize: 0x4000 }),
];

/** The savers of ARZ and ARC turn new paths to lower case, but other tools' archives have capitals too. */
async function keepingCase(variety: string, items: NewItems): Promise<NewItems> {
  const encode = await loadStrictEncoder(CODE_PAGE, variety.startsWith('arz') ? 'an ARZ' : 'an ARC');
  const separator = variety === 'arz-titan-quest' ? '\\' : '/';
  return Array.from(items, (item) => ({ ...item, name: encode(item.path.replaceAll('/', separator)) }));
}

/** One for each variety that users can save, and the unusual ones. */
export async function loadWriters(): Promise<TestWriter[]> {
  const saved = (await loadKinds()).map(
    ({ format, variety: { id, extensions, holds } }): TestWriter => ({
      id,
      format,
      extension: extensions[0],
      holds,
      write: async (target, items) =>
        saveItems(target, id, ['arz', 'arc'].includes(format) ? await keepingCase(id, items) : items),
    }),
  );
  return [...saved, ...UNUSUAL];
}

export async function writeWith(writerId: string, items: NewItems): Promise<Bytes> {
  const writer = (await loadWriters()).find(({ id }) => id === writerId);
  if (!writer) throw new Error(`there is no writer named ${writerId}`);
  return writeToMemory((target) => writer.write(target, items));
}
