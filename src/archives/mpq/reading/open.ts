import { utf8 } from '../../../bytes/arrays';
import { toFailure, unsupported } from '../../../bytes/errors';
import { checkLimit, LIMITS, MiB } from '../../../bytes/limits';
import { withHeldRange } from '../../../bytes/source';
import type { Archive } from '../../../model/archive';
import { Mark } from '../../../model/entries';
import { type Candidate, type FormatOpenOptions, HEAD_SIZE } from '../../../model/format';
import { withoutExtension } from '../../../model/paths';
import { FULL_PART_SIZE } from '../common/block-sizes';
import { Flag, type MpqPlan, type MpqShared, Special } from '../common/layout';
import { findContainer, unwrap } from '../containers/containers';
import { isIntact, planOfPatch } from '../entries/entry';
import { tryListfile } from '../names/listfile';
import { locate } from '../tables/locate';
import { mpqArchiveOf } from './archive';
import { markDecoys } from './decoys';
import { MpqStorage } from './storage';

/** Protectors plant enormous false lists. */
const MAX_MAP_LISTFILE = 16 * MiB;
/** Each patch's size costs a read. Where there are more, sizes are left to be measured on demand. */
const MAX_MEASURED_PATCHES = 256;

export async function openMpq(candidate: Candidate, { job }: FormatOpenOptions): Promise<Archive<MpqPlan, MpqShared>> {
  const { name, source: file } = candidate;
  const container = await findContainer(candidate);
  const source = container ? unwrap(file, container) : withHeldRange(file, 0, candidate.head);
  const located = await locate({ name, source, head: await source.read(0, HEAD_SIZE) }, job).catch((error) => {
    if (container?.kind !== 'block' || file.size % FULL_PART_SIZE !== 0 || toFailure(error).kind !== 'damaged')
      throw error;
    const stem = withoutExtension(name);
    throw unsupported(
      `the archive goes on in ${stem}.${file.size / FULL_PART_SIZE}, which is missing. Keep all its parts in one folder, and open them together`,
    );
  });

  const storage = new MpqStorage(name, source, located, container);
  const { names, isMap } = storage;
  // Map protectors overstate the tables on purpose, and the game reads what there is.
  const oddities = isMap ? [] : located.directory.oddities;
  const loss = located.directory.isCut && !isMap ? `${oddities.join(', and ')}, so entries may be missing` : undefined;
  const warnings = loss ? [] : [...oddities];
  if (located.passedOver && !isMap) warnings.push(`an earlier header was passed over: ${located.passedOver}`);
  names.tryNames([...Object.values(Special), `base\\${Special.patchMetadata}`].map(utf8));
  const listfileFaults = await readListfiles(storage);
  if (names.namelessCount > 0) names.tryNames((await import('../names/well-known')).wellKnownNames().map(utf8));
  if (isMap) await markDecoys(storage, job);
  for (const [entry, fault] of listfileFaults) {
    if (!(names.naming.marks[entry] & Mark.decoy))
      warnings.push(`its ${Special.listfile} cannot be read, so names may be missing: ${fault}`);
  }
  await measurePatches(storage);
  return mpqArchiveOf(storage, warnings, loss);
}

/** There may be one for each locale. Returns why some could not be read, by entry. */
async function readListfiles(storage: MpqStorage): Promise<Map<number, string>> {
  const { names, isMap } = storage;
  const faults = new Map<number, string>();
  let total = 0;
  for (const entry of names.index.entriesNamed(utf8(Special.listfile))) {
    try {
      const content = await storage.open(entry);
      checkLimit('its size', total + content.size, isMap ? MAX_MAP_LISTFILE : LIMITS.nameBytes);
      total += content.size;
      tryListfile(names, await content.read(0, content.size));
    } catch (error) {
      const { kind, message } = toFailure(error);
      if (kind === 'unreadable' || kind === 'internal') throw error;
      faults.set(entry, message);
    }
  }
  return faults;
}

async function measurePatches(storage: MpqStorage): Promise<void> {
  const patches = [];
  for (let entry = 0; entry < storage.count; entry++) if (storage.flagsOf(entry) & Flag.patch) patches.push(entry);
  if (patches.length > MAX_MEASURED_PATCHES) return;
  const measure = async (entry: number): Promise<void> => {
    storage.patchSizes.set(entry, (await planOfPatch(storage.source, storage.plan(entry))).size);
  };
  // A damaged patch is skipped here, and reported when it is read.
  await Promise.all(patches.map((entry) => isIntact(() => measure(entry))));
}
