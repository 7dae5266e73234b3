import { NO_BYTES, toHex } from '../../../bytes/arrays';
import { damaged, toFailure } from '../../../bytes/errors';
import { MiB } from '../../../bytes/limits';
import { type ByteSource, memorySource, readExactly, windowOn, withHeldRange } from '../../../bytes/source';
import { loadChecksums } from '../../../codecs/checksums';
import type { ReadContext } from '../../../model/format';
import { checkExpansion } from '../codecs/methods';
import { Flag, MD5_SIZE, type MpqPlan, type MpqShared, PATCH_INFO } from '../common/layout';
import { mapSectors, type SectorMap } from './sector-map';
import { SectorReader } from './sector-reader';

/** Up to this size, an entry's table and sectors are fetched in one read. */
export const READ_AT_ONCE = MiB;

/** For reads that only serve the archive itself. */
export const QUIET: ReadContext = { thorough: false, warn: () => {} };

export async function openMpqEntry(
  file: ByteSource,
  block: MpqPlan,
  shared: MpqShared,
  context: ReadContext,
): Promise<ByteSource> {
  const { offset, length, flags } = block;
  if (block.size === 0 && !(flags & Flag.patch)) return memorySource(NO_BYTES);
  if (context.thorough && shared.md5ChunkSize > 0)
    await checkChunks(file, offset, block.storedSize, shared.md5ChunkSize);
  const source = length <= READ_AT_ONCE ? withHeldRange(file, offset, await file.read(offset, length)) : file;
  const plan = flags & Flag.patch ? await planOfPatch(source, block) : block;
  if (plan.size === 0) return memorySource(NO_BYTES);

  return openMap(source, plan, await mapOf(source, plan, shared), shared, context);
}

/** Where several recovered keys give a valid table, the first sector decides. */
export async function mapOf(source: ByteSource, plan: MpqPlan, shared: MpqShared): Promise<SectorMap> {
  const maps = await mapSectors(source, plan, shared);
  for (const map of maps.slice(0, -1)) {
    if (await isIntact(async () => openMap(source, plan, map, shared, QUIET).read(0, 1))) return map;
  }
  return maps[maps.length - 1];
}

function openMap(
  source: ByteSource,
  plan: MpqPlan,
  map: SectorMap,
  shared: MpqShared,
  context: ReadContext,
): ByteSource {
  const { bounds, offset, storedSize, sectorSize, key } = map;
  const count = Math.ceil(plan.size / sectorSize);
  // A sector that holds anything takes at least a byte.
  if ((count - storedSize - 1) * sectorSize > plan.fillAllowance) {
    throw damaged(
      `its ${count} sectors are stored in ${storedSize} bytes, so they cannot hold the stated ${plan.size}`,
    );
  }
  // The games read a map whose last sector is cut by the end of the file.
  const needed = bounds && plan.fillAllowance > 0 ? bounds[count - 1] : storedSize;
  const stored = windowOn(source, offset, needed, 'its data');
  checkExpansion(Math.min(storedSize, source.size - offset), plan.size);
  return bounds || key !== undefined ? new SectorReader(source, plan, map, shared, context) : stored;
}

/** Each sector names its own method. Sounds keep their first one lossless, so the middle is looked at too. */
export async function methodsOf(source: ByteSource, plan: MpqPlan, shared: MpqShared): Promise<string[] | undefined> {
  let methods: string[] | undefined;
  await isIntact(async () => {
    const content = await openMpqEntry(source, plan, shared, QUIET);
    for (const offset of [0, Math.floor(content.size / 2)]) await content.read(offset, 1);
    methods = content instanceof SectorReader ? [...content.methodNames] : [];
  });
  return methods;
}

/** Whether `attempt` finishes without finding damage. */
export async function isIntact(attempt: () => Promise<unknown>): Promise<boolean> {
  try {
    await attempt();
    return true;
  } catch (error) {
    const { kind } = toFailure(error);
    if (kind === 'unreadable' || kind === 'internal') throw error;
    return kind === 'locked';
  }
}

/** A patch is stored like any file, behind a few plain bytes that give its own size. */
export async function planOfPatch(source: ByteSource, plan: MpqPlan): Promise<MpqPlan> {
  const { length, size } = PATCH_INFO.read(await readExactly(source, plan.offset, PATCH_INFO.size, 'the patch'));
  if (length < PATCH_INFO.size || length > plan.storedSize) {
    throw damaged(`the patch information claims ${length} bytes, where ${PATCH_INFO.size} were expected`);
  }
  return { ...plan, offset: plan.offset + length, storedSize: plan.storedSize - length, size };
}

/** In version 4, stored bytes are followed by an MD5 for each chunk of them. */
export async function checkChunks(
  source: ByteSource,
  offset: number,
  length: number,
  chunkSize: number,
): Promise<void> {
  const { hex } = await loadChecksums();
  const count = Math.ceil(length / chunkSize);
  const sums = await readExactly(source, offset + length, count * MD5_SIZE, 'the MD5s of its stored bytes');
  const chunksPerRead = Math.ceil((8 * MiB) / chunkSize);
  let bytes = NO_BYTES;
  for (let chunk = 0; chunk < count; chunk++) {
    const start = chunk * chunkSize;
    const inRead = (chunk % chunksPerRead) * chunkSize;
    if (inRead === 0) bytes = await source.read(offset + start, Math.min(chunksPerRead * chunkSize, length - start));
    const found = hex('MD5', bytes.subarray(inRead, inRead + chunkSize));
    const expected = toHex(sums.subarray(chunk * MD5_SIZE, (chunk + 1) * MD5_SIZE));
    if (found !== expected) {
      throw damaged(`the stored bytes from ${start} on have the MD5 ${found}, but the archive records ${expected}`);
    }
  }
}
