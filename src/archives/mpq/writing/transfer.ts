import { NO_BYTES } from '../../../bytes/arrays';
import type { RangeCopier } from '../../../bytes/copy';
import { invalid } from '../../../bytes/errors';
import { MiB } from '../../../bytes/limits';
import { type ByteSource, chunksOf, windowOn } from '../../../bytes/source';
import { decrypted, fileKey } from '../common/cipher';
import { Flag, MD5_SIZE, type MpqPlan, PACKED } from '../common/layout';
import { isIntact, mapOf } from '../entries/entry';
import { type SectorMap, sectorStart } from '../entries/sector-map';
import { attributesOf } from '../reading/attributes';
import type { MpqStorage } from '../reading/storage';
import { BlockSink } from './block-sink';
import type { ArchiveBuilder } from './builder';
import type { FileId, Recipe } from './recipe';
import { SectorWriter } from './sector-writer';

const CHUNK_SIZE = 8 * MiB;

export interface StoredEntry {
  storage: MpqStorage;
  /** The storage's bytes, with reading ahead. */
  source: ByteSource;
  entry: number;
}

/** An entry that goes into a new archive without being unpacked. */
export interface Transfer extends StoredEntry {
  plan: MpqPlan;
  /** Set where its sectors are laid out anew, because the key changes or a protector has shuffled them. */
  map?: SectorMap;
  /** Its key cannot be found, and depends on its position, so it has to stay there. */
  isPinned?: boolean;
}

const isTiedToPosition = (flags: number): boolean => (flags & Flag.encrypted) !== 0 && (flags & Flag.fixedKey) !== 0;

/** How an intact entry can be taken over, if at all. */
export async function planTransfer(origin: StoredEntry, id: FileId, recipe: Recipe): Promise<Transfer | undefined> {
  const { storage, source, entry } = origin;
  const { shared, isMap, names } = storage;
  const plan = storage.plan(entry);
  const { flags, offset, storedSize } = plan;
  const hasSectors = flags & (PACKED | Flag.encrypted) && !(flags & Flag.singleUnit);
  if (plan.size === 0 || (hasSectors && shared.sectorSize !== recipe.sectorSize)) return undefined;

  const oldName = names.nameOf(entry);
  const keepsKey =
    !(flags & Flag.encrypted) || !id.name || (oldName && fileKey(oldName, 0, 0, 0) === fileKey(id.name, 0, 0, 0));
  const isInside = offset + storedSize <= source.size;
  if (keepsKey && isInside && !isMap && !isTiedToPosition(flags)) return { ...origin, plan };

  let map: SectorMap | undefined;
  await isIntact(async () => {
    if (!(flags & Flag.patch)) map = await mapOf(source, plan, shared);
  });
  if (map) return map.offset + map.storedSize <= source.size ? { ...origin, plan, map } : undefined;
  return keepsKey && isInside ? { ...origin, plan, isPinned: isTiedToPosition(flags) } : undefined;
}

export async function writeTransfer(
  transfer: Transfer,
  id: FileId,
  builder: ArchiveBuilder,
  copier: RangeCopier,
): Promise<void> {
  const { storage, source, entry, plan, map, isPinned } = transfer;
  const { shared, located } = storage;
  const { target, recipe } = builder;
  const block = storage.blockOf(entry);
  const oldPosition = located.directory.blocks.positions[block];
  const isPlainCopy = !map && (recipe.md5ChunkSize === 0 || recipe.md5ChunkSize === shared.md5ChunkSize);
  if (!isPlainCopy || isPinned) await copier.flush();
  if (isPinned) await padTo(builder, oldPosition);

  let { position } = builder;
  let { storedSize } = plan;
  if (isPlainCopy) {
    const sumsSize = recipe.md5ChunkSize && Math.ceil(storedSize / recipe.md5ChunkSize) * MD5_SIZE;
    position = (await copier.copy(source, plan.offset, storedSize + sumsSize)) - builder.base;
  } else if (map) {
    storedSize = await layOutAnew(transfer, map, newKey(id, plan, map, oldPosition, position), builder);
  } else {
    const sink = new BlockSink(target, recipe.md5ChunkSize);
    for await (const chunk of chunksOf(windowOn(source, plan.offset, storedSize, 'its data'), CHUNK_SIZE))
      await sink.add(chunk);
    await sink.finish();
  }
  const attributes = await attributesOf(storage);
  const size = located.directory.blocks.sizes[block];
  const sums = attributes?.checksumsOf(block) ?? [];
  builder.record({ id, position, storedSize, size, flags: plan.flags, time: attributes?.timeOf(block), sums });
}

async function padTo(builder: ArchiveBuilder, position: number): Promise<void> {
  if (builder.position > position) {
    throw invalid(
      'its key depends on its unknown name and on its position, which is taken. Add a listfile that has its name',
    );
  }
  while (builder.position < position) {
    await builder.target.append(new Uint8Array(Math.min(CHUNK_SIZE, position - builder.position)));
  }
}

function newKey(
  { name }: FileId,
  { flags, size }: MpqPlan,
  { key }: SectorMap,
  from: number,
  to: number,
): number | undefined {
  if (!(flags & Flag.encrypted)) return undefined;
  if (name) return fileKey(name, flags, to, size);
  return key !== undefined && flags & Flag.fixedKey ? ((key ^ size) - from + to) ^ size : key;
}

/** Sectors stay packed as they are, so lossy audio is not touched. Returns the stored size. */
async function layOutAnew(
  { source, plan }: Transfer,
  map: SectorMap,
  key: number | undefined,
  builder: ArchiveBuilder,
): Promise<number> {
  const { offset, storedSize, checksumsSize } = map;
  const sectorCount = Math.ceil(plan.size / map.sectorSize);
  const writer = new SectorWriter(builder.target, builder.recipe.md5ChunkSize, { flags: plan.flags, sectorCount, key });
  let held = NO_BYTES;
  let heldStart = 0;
  for (let index = 0; index < sectorCount; index++) {
    const [start, end] = [sectorStart(map, index), sectorStart(map, index + 1)];
    if (end > heldStart + held.length) {
      held = await source.read(offset + start, Math.max(end - start, Math.min(CHUNK_SIZE, storedSize - start)));
      heldStart = start;
    }
    await writer.add(
      decrypted(held.subarray(start - heldStart, end - heldStart), map.key === undefined ? undefined : map.key + index),
    );
  }
  return writer.finish(
    checksumsSize > 0 ? await source.read(offset + storedSize, Math.min(checksumsSize, sectorCount * 4)) : NO_BYTES,
  );
}
