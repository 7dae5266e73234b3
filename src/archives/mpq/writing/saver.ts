import type { Bytes } from '../../../bytes/arrays';
import { RangeCopier } from '../../../bytes/copy';
import { concerning, invalid } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import type { ByteTarget } from '../../../bytes/target';
import { Mark, UNKNOWN_SIZE } from '../../../model/entries';
import type { Job } from '../../../model/job';
import { type PackQueue, queueEntries } from '../../../model/packing';
import { forEntry } from '../../../model/save-steps';
import type { EntryToSave, Packer, PreparedSave, SaveRequest, Saver } from '../../../model/saving';
import { withBackslashes } from '../common/cipher';
import { Attribute, Flag, Special } from '../common/layout';
import { methodsOf } from '../entries/entry';
import { storageOf } from '../reading/archive';
import { attributesOf } from '../reading/attributes';
import type { MpqStorage } from '../reading/storage';
import {
  ArchiveBuilder,
  encodeName,
  idOfName,
  isGenerated,
  isStoredAsIs,
  MAX_FILE_SIZE,
  sectorsOf,
  uniqueNames,
} from './builder';
import { isDiabloSave } from './diablo-save';
import { notesFor } from './notes';
import { isWarcraftMap, prefixFor } from './prefix';
import { PRESETS, type Preset } from './presets';
import { type FileId, type Recipe, ZLIB } from './recipe';
import { LATE_METHOD, presetIdOf } from './recognition';
import { checkFileCount, checkSize } from './tables';
import { planTransfer, type StoredEntry, type Transfer, writeTransfer } from './transfer';

interface Step {
  item: EntryToSave;
  id: FileId;
  transfer?: Transfer;
}

export const mpqSaver: Saver = {
  varieties: PRESETS.map(({ recipe: _recipe, flagMask: _flagMask, ...variety }) => variety),
  varietyOf: (archive) => presetIdOf(storageOf(archive) as MpqStorage),
  loadNameEncoder: async () => encodeName,
  isGenerated,
  prepare: (request, job) => prepareMpq(request, job, PRESETS.find(({ id }) => id === request.variety) as Preset),
};

export async function prepareMpq(request: SaveRequest, job: Job, preset: Preset): Promise<PreparedSave> {
  const base = request.base && storageOf(request.base.archive);
  const items = request.entries.filter(({ path, marks }) => !isGenerated(path) && !(marks & Mark.decoy));
  const recipe = {
    ...(await recipeFor(preset, base)),
    encrypted: request.encrypt,
    isDiabloSave: preset.id === 'diablo' && isDiabloSave(items, base),
    isWarcraftMap: preset.id === 'warcraft3' && isWarcraftMap(items, base),
  };
  checkFileCount(items.length, recipe);

  const checkUnique = uniqueNames();
  const steps: Step[] = [];
  for (const item of items) {
    job.signal.throwIfAborted();
    const { from, path, size } = item;
    const storage = from && storageOf(from.sourceArchive.archive);
    const id = idOf(item, storage, base);
    checkUnique(id, path);
    checkLimit(`the size of ${path}`, size, MAX_FILE_SIZE);
    const isStored = from?.isIntact && storage && !(item.marks & Mark.deletion);
    const origin = isStored ? { storage, source: from.sourceArchive.source, entry: from.entry } : undefined;
    // A map's short sectors can be read only as long as the archive is still that map.
    const mayCopy = origin && (storage === base || !origin.storage.isMap) && (await suitsGame(origin, preset));
    const transfer = mayCopy ? await planTransfer(origin, id, recipe) : undefined;
    if (origin && !transfer && origin.storage.flagsOf(origin.entry) & Flag.patch) {
      throw invalid(
        `${path} is a patch, which cannot be carried over into ${preset.label}. Save the merged stack instead`,
      );
    }
    steps.push({ item, id, transfer });
  }
  checkHashes(steps, recipe);
  const knownSize = ({ item, id, transfer }: Step): number =>
    transfer?.plan.length ?? (isStoredAsIs(id) ? Math.max(0, item.size) : 0);
  checkSize(
    steps.reduce((sum, step) => sum + knownSize(step), 0),
    recipe,
  );
  const prefix = await prefixFor(items, base, recipe.isWarcraftMap);

  return {
    notes: await notesFor(request, steps, base),
    write: (target, writing) => write(target, prefix, inDiskOrder(steps, base), recipe, base, writing, request.packer),
  };
}

/** A new edition for the same game keeps what its stored bytes depend on, and keeps its `(attributes)`. */
async function recipeFor({ id, recipe }: Preset, base: MpqStorage | undefined): Promise<Recipe> {
  if (!base || (await presetIdOf(base)) !== id) return recipe;
  const { sectorSize, md5ChunkSize } = base.shared;
  const hadAttributes = base.names.ownerOf(Special.attributes) !== undefined;
  return {
    ...recipe,
    sectorSize,
    md5ChunkSize,
    attributes: recipe.attributes || (hadAttributes ? Attribute.crc32 | Attribute.time : 0),
  };
}

/** Whether the preset's game can read an entry as it is stored. */
async function suitsGame({ storage, source, entry }: StoredEntry, { recipe, flagMask }: Preset): Promise<boolean> {
  const flags = storage.flagsOf(entry);
  // The StarCraft beta's audio is readable only in an archive of the original size.
  if (storage.shared.isStarCraftBeta || (storage.isMap && storage.located.profile.flagMask !== flagMask)) return false;
  if (flags & ~flagMask) return false;
  if (recipe.packer === ZLIB || !(flags & Flag.compressed)) return true;
  const methods = await methodsOf(source, storage.plan(entry), storage.shared);
  return !methods || (recipe.packer.method !== undefined && !methods.some((method) => LATE_METHOD.test(method)));
}

function idOf(
  { from, name, path }: EntryToSave,
  storage: MpqStorage | undefined,
  base: MpqStorage | undefined,
): FileId {
  if (!from || !storage) return idOfName(name ? withBackslashes(name) : encodeName(path));
  const { entry, isRenamed } = from;
  const { hashing, hashes, variants, slots } = storage.located.directory;
  const variant = variants[entry];
  if (isRenamed) return idOfName(name ? withBackslashes(name) : encodeName(path), variant);
  const known = storage.names.nameOf(entry);
  // In a merged stack, a patch's names have lost their prefix.
  if (known) return idOfName(name && name.length < known.length ? name : known, variant);
  const kept = storage === base ? { slot: slots?.of[entry], block: storage.blockOf(entry) } : undefined;
  return { [hashing]: hashes.slice(entry * 2, entry * 2 + 2), variant, kept };
}

/** A nameless entry can go only into the kind of table that it came from. */
function checkHashes(steps: readonly Step[], { version }: Recipe): void {
  const onlyInHet = steps.find(({ id }) => !id.classic);
  if (onlyInHet && (version < 3 || steps.some(({ id }) => !id.jenkins))) {
    throw invalid(
      `${onlyInHet.item.path} has no known name, and its hash fits only the HET table of versions 3 and 4. Add a listfile that has its name`,
    );
  }
}

/** Copied entries come first, starting with the base's, so that none of those gets a larger offset than it had. */
function inDiskOrder(steps: readonly Step[], base: MpqStorage | undefined): Step[] {
  const storages = [...new Set([base, ...steps.map(({ transfer }) => transfer?.storage)].filter(Boolean))];
  const rankOf = ({ transfer }: Step): number => (transfer ? storages.indexOf(transfer.storage) : storages.length);
  return steps.toSorted(
    (a, b) => rankOf(a) - rankOf(b) || (a.transfer?.plan.offset ?? 0) - (b.transfer?.plan.offset ?? 0),
  );
}

async function write(
  output: ByteTarget,
  prefix: Bytes,
  steps: readonly Step[],
  recipe: Recipe,
  base: MpqStorage | undefined,
  job: Job,
  packer?: Packer,
): Promise<void> {
  const total = steps.reduce((sum, { item, transfer }) => sum + (transfer?.plan.length ?? Math.max(0, item.size)), 0);
  const target: ByteTarget = {
    get size() {
      return output.size;
    },
    append(bytes) {
      job.signal.throwIfAborted();
      job.progress(Math.min(output.size, total), total);
      return output.append(bytes);
    },
    overwrite: (offset, bytes) => output.overwrite(offset, bytes),
  };
  await target.append(prefix);
  const builder = new ArchiveBuilder(target, recipe);
  const copier = new RangeCopier(target, () => {});
  await builder.start();
  const fresh = steps.filter(({ item, transfer }) => !transfer && !(item.marks & Mark.deletion));
  const sizes = new Map<EntryToSave, number>();
  for (const { item } of fresh)
    sizes.set(item, item.size === UNKNOWN_SIZE ? (await forEntry(item, () => item.read())).length : item.size);
  const sizeOf = (item: EntryToSave): number => sizes.get(item) ?? 0;
  const queue = queueEntries(
    [...sizes.keys()],
    (index) => sectorsOf(fresh[index].id, sizeOf(fresh[index].item), recipe),
    packer,
    job,
  );
  for (const { item, id, transfer } of steps) {
    if (!transfer) await copier.flush();
    try {
      await (transfer
        ? writeTransfer(transfer, id, builder, copier)
        : writeAnew(item, sizeOf(item), id, builder, queue));
    } catch (error) {
      throw concerning(item.path, error);
    }
  }
  await copier.flush();
  await builder.finish(base?.located.directory.slots);
}

async function writeAnew(
  item: EntryToSave,
  size: number,
  id: FileId,
  builder: ArchiveBuilder,
  queue: PackQueue,
): Promise<void> {
  const { from, marks } = item;
  if (marks & Mark.deletion) {
    return builder.record({
      id,
      position: builder.position,
      storedSize: 0,
      size: 0,
      flags: Flag.exists | Flag.deletion,
      sums: [],
    });
  }
  const storage = from?.isIntact ? storageOf(from.sourceArchive.archive) : undefined;
  const time = from && storage ? (await attributesOf(storage))?.timeOf(storage.blockOf(from.entry)) : item.time;
  return builder.add(id, { size, sectors: queue.next(), time });
}
