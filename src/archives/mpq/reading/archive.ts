import { hasSignature } from '../../../bytes/arrays';
import { decodeText } from '../../../codecs/text';
import type { Archive } from '../../../model/archive';
import { type Entries, Mark } from '../../../model/entries';
import { Flag, GENERATED_FILES, type MpqPlan, type MpqShared } from '../common/layout';
import { isPlaceholder } from '../names/name-table';
import { attributesOf } from './attributes';
import { describeArchive, describeEntry, variantName } from './describe';
import { identifyEntries, keyOfName } from './identify';
import type { MpqStorage } from './storage';

/** Keyed by `shared`, which is the same object in an archive and in its edited views. */
const storages = new WeakMap<MpqShared, MpqStorage>();

/** Absent for an archive of another format. */
export const storageOf = ({ names, shared }: Archive): MpqStorage | undefined =>
  names && storages.get(shared as MpqShared);

export function mpqArchiveOf(
  storage: MpqStorage,
  warnings: readonly string[],
  loss?: string,
): Archive<MpqPlan, MpqShared> {
  const { names, shared, located } = storage;
  const { variants } = located.directory;
  storages.set(shared, storage);
  let entries = listEntries(storage);

  return {
    kind: `MPQ v${located.header.version}`,
    game: 'blizzard',
    codePage: decodeText(entries.names.bytes, 'utf-8').includes('\ufffd') ? 'windows-1252' : 'utf-8',
    get entries() {
      if (entries.names !== names.naming.names) entries = listEntries(storage);
      return entries;
    },
    warnings,
    loss,
    shared,
    listsDeletions: true,
    plan: (entry) => storage.plan(entry),
    describe: () => describeArchive(storage),
    describeEntry: async (entry) => describeEntry(storage, entry, await attributesOf(storage)),
    regions: async (start, end) => (await import('./regions')).regionsOf(storage, start, end),
    variant: (entry) => variantName(variants[entry]),
    isBookkeeping(entry) {
      const name = entry < entries.count ? names.nameOf(entry) : undefined;
      return GENERATED_FILES.some((special) => name?.length === special.length && hasSignature(name, special));
    },
    verify: async (job) => (await import('./verify')).verifyArchive(storage, job),
    async advisoryChecksums(entry) {
      // The sums of a patch entry are those of the patched file.
      if (storage.flagsOf(entry) & (Flag.patch | Flag.deletion)) return [];
      return (await attributesOf(storage))?.checksumsOf(storage.blockOf(entry)) ?? [];
    },
    names: {
      recovery: names,
      identify: (below) =>
        identifyEntries(
          storage,
          below.flatMap((archive) => storageOf(archive)?.names.index ?? []),
        ),
      keyOf: (name, entry) => keyOfName(name, entry === undefined ? 0 : variants[entry]),
      isPlaceholder,
    },
  };
}

function listEntries(storage: MpqStorage): Entries {
  const { count, source, isMap } = storage;
  const { blocks, blockIndexes } = storage.located.directory;
  const { names, marks: nameMarks } = storage.names.naming;
  const sizes = new Float64Array(count);
  const storedSizes = new Float64Array(count);
  const marks = nameMarks.slice();
  for (let entry = 0; entry < count; entry++) {
    const flags = storage.flagsOf(entry);
    sizes[entry] = storage.sizeOf(entry);
    storedSizes[entry] = Math.min(blocks.storedSizes[blockIndexes[entry]], source.size);
    if (flags & Flag.patch) marks[entry] |= Mark.patch;
    // A map has no layers below it, so there the flag is junk.
    if (flags & Flag.deletion && !isMap) marks[entry] |= Mark.deletion;
  }
  return { count, names, sizes, storedSizes, marks };
}
