import { type Bytes, hexNumber } from '../../../bytes/arrays';
import { type Region, regionsTouching } from '../../../bytes/layout';
import type { ByteSource } from '../../../bytes/source';
import type { Archive, Fact } from '../../../model/archive';
import { Mark } from '../../../model/entries';
import type { GrfDirectory } from './directory';
import { GAME } from './game';
import { CODE_PAGE, Flag, type GrfPlan, type GrfShared } from './layout';
import { surveyLocks } from './locks';
import { findPacking, methodOf, type PackingMethod, statedMethod } from './packing';

export interface GrfArchive extends Archive<GrfPlan, GrfShared> {
  /** The header and table as they were read. The savers need them to copy entries. */
  index: GrfIndex;
}

/** A table that is not packed: where it lies in the file, and the parts of the row around a name in it. */
interface OpenRows {
  position: number;
  regionsAround(nameStart: number): Region[];
}

/** The header and the table of a GRF or a THOR, in one form for all versions. */
export interface GrfIndex {
  kind: string;
  directory: GrfDirectory;
  warnings: string[];
  loss?: string;
  facts: Fact[];
  regions: Region[];
  rows?: OpenRows;
  hasLockedTable?: boolean;
  /** Absent for a THOR, and for a GRF without a header. */
  version?: number;
  /** Where the keys of Gravity's protected entries lie. */
  keyBlock?: Region;
}

/** No row reaches further than this from the start of its name. */
const ROW_REACH = 512;

const METHOD_NAMES: Partial<Record<PackingMethod, string>> = { empty: 'none', protected: 'unknown', locked: 'unknown' };

/** The part of an open archive that all varieties of GRF, and THOR, have in common. */
export async function grfArchiveOf(source: ByteSource, index: GrfIndex, key?: Bytes): Promise<GrfArchive> {
  const { kind, directory, warnings, loss, facts, regions, rows, hasLockedTable = false } = index;
  const shared = await surveyLocks(source, directory, key);
  const entries = directory.toEntries();
  const examined = new Uint8Array(entries.count);

  const locks = {
    takesSecret: shared.hasLocks || hasLockedTable,
    async find(wanted: readonly number[]): Promise<void> {
      const examine = async (entry: number): Promise<void> => {
        if ((await methodOf(source, directory.plan(entry), shared)) === 'locked') {
          entries.marks[entry] |= Mark.locked;
          locks.takesSecret = true;
        }
        examined[entry] = 1;
      };
      await Promise.all(wanted.filter((entry) => !examined[entry]).map(examine));
    },
  };

  return {
    kind,
    game: GAME,
    codePage: CODE_PAGE,
    entries,
    warnings,
    loss,
    shared,
    index,
    locks,
    plan: (entry: number): GrfPlan => directory.plan(entry),
    describe(): Fact[] {
      return locks.takesSecret ? [...facts, { label: "Server's key", text: key ? 'given' : 'needed' }] : facts;
    },
    describeEntry: (entry: number): Promise<Fact[]> => describeEntry(source, directory.plan(entry), shared),
    async regions(start: number, end: number): Promise<Region[]> {
      const ofRows = rows ? rowRegionsNear(rows, entries.names.starts, start, end) : [];
      return regionsTouching([...regions, ...ofRows], start, end);
    },
  };
}

function rowRegionsNear(
  { position, regionsAround }: OpenRows,
  nameStarts: Uint32Array,
  start: number,
  end: number,
): Region[] {
  const nearby = nameStarts.filter((at) => position + at > start - ROW_REACH && position + at < end + ROW_REACH);
  return [...nearby].flatMap(regionsAround);
}

async function describeEntry(source: ByteSource, plan: GrfPlan, shared: GrfShared): Promise<Fact[]> {
  const { flags, offset } = plan;
  if (flags & Flag.deletion) return [{ label: 'Packing', text: 'none: it deletes this path' }];
  const found = statedMethod(plan) ? undefined : await findPacking(source, plan, shared).catch(() => undefined);
  const method = statedMethod(plan) ?? found?.method ?? 'unknown';
  const ciphers = [
    method === 'protected' && "Gravity's own",
    method === 'locked' && "server's key, not given",
    found?.isKeyed && "server's key",
    flags & Flag.mixedDes ? 'DES, mixed' : flags & Flag.headerDes && 'DES, header only',
  ].filter(Boolean);
  return [
    { label: 'Packing', text: METHOD_NAMES[method] ?? method },
    { label: 'Encryption', text: ciphers.join('; ') || 'none' },
    { label: 'Flags', text: hexNumber(flags & ~Flag.lzss, 2) },
    { label: 'Offset', number: offset, unit: 'offset' },
  ];
}
