import { UNKNOWN_SIZE } from '../../model/entries';
import type { Job } from '../../model/job';
import { inNaturalOrder } from '../../model/natural-order';
import { baseName, foldPath } from '../../model/paths';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';
import { type Both, type Change, type ChangeKind, type Comparison, mapBoth, SIDES, type SideName } from './change';
import { type Digests, haveEqualDigests, takeDigests } from './digests';
import { filesOf, type Pairing, pairBy, pairByName, pathIn, unpair } from './pairing';
import { isSameEntry, packingTester } from './shortcuts';

/** What differs between two versions, by value. An entry is decoded only if its stored bytes do not prove it unchanged. */
export async function compare(catalogs: Both<Catalog>, pool: Pool, job: Job): Promise<Comparison> {
  const files = filesOf(catalogs);
  const byName = pairByName(catalogs, files);
  const distinct = byName.pairs.filter((pair) => !isSameEntry(catalogs, pair));
  const stored = await takeDigests('stored', catalogs, unpair(distinct.filter(packingTester(catalogs))), pool, job);
  const open = distinct.filter((pair) => !haveEqualDigests(stored, pair));
  const digests = await takeDigests(
    'values',
    catalogs,
    unpair(open, mayBeEqual(catalogs, byName.left, open)),
    pool,
    job,
  );

  // If an archive holds a path twice, the two entries may merely be in another order.
  const differing = unpair(
    open.filter((pair) => !haveEqualDigests(digests, pair)),
    byName.left,
  );
  const unequal = pairBy(differing, (file, side) => keyWith(digests[side].of(file), nameOf(catalogs, side, file))).left;
  const { pairs, left } = pairByName(catalogs, unequal);
  const moves = findMoves(catalogs, left, digests);

  const describe = (kind: ChangeKind, files: Partial<Both<number>>): Change => toChange(catalogs, digests, kind, files);
  const changes = [
    ...pairs.map((pair) => describe('changed', pair)),
    ...moves.pairs.map((pair) => describe('moved', pair)),
    ...moves.left.before.map((before) => describe('removed', { before })),
    ...moves.left.after.map((after) => describe('added', { after })),
  ];
  return {
    catalogs,
    changes: inNaturalOrder(changes, ({ path }) => path),
    unchanged: files.after.length - unequal.after.length,
  };
}

const keyWith = (digest: bigint | undefined, name: string): string | undefined =>
  digest === undefined ? undefined : `${digest} ${name}`;

const nameOf = (catalogs: Both<Catalog>, side: SideName, file: number): string =>
  `${catalogs[side].variant(file)}/${foldPath(pathIn(catalogs, side, file, 'korean'))}`;

/** The unpaired files that may have been moved: the other version has an unmatched file that may be of their size. */
function mayBeEqual(catalogs: Both<Catalog>, alone: Both<number[]>, open: readonly Both<number>[]): Both<number[]> {
  const sizes = mapBoth(unpair(open, alone), (files, side) => new Set(files.map((file) => catalogs[side].size(file))));
  return mapBoth(alone, (files, side) => {
    const others = sizes[side === 'before' ? 'after' : 'before'];
    return files.filter((file) => {
      const size = catalogs[side].size(file);
      return others.has(size) || others.has(UNKNOWN_SIZE) || (size === UNKNOWN_SIZE && others.size > 0);
    });
  });
}

/** Pairs files of equal content, first those with the same name. Empty files are paired only by name. */
function findMoves(catalogs: Both<Catalog>, alone: Both<number[]>, digests: Both<Digests>): Pairing {
  const moved = pairBy(alone, (file, side) => keyWith(digests[side].of(file), baseName(nameOf(catalogs, side, file))));
  const renamed = pairBy(moved.left, (file, side) =>
    catalogs[side].size(file) === 0 ? undefined : digests[side].of(file),
  );
  return { pairs: [...moved.pairs, ...renamed.pairs], left: renamed.left };
}

function toChange(
  catalogs: Both<Catalog>,
  digests: Both<Digests>,
  kind: ChangeKind,
  files: Partial<Both<number>>,
): Change {
  const side = files.after === undefined ? 'before' : 'after';
  const file = files[side] as number;
  const change: Change = { kind, path: pathIn(catalogs, side, file), ...files };
  if (catalogs[side].variant(file)) change.variant = catalogs[side].variant(file);
  if (kind === 'moved') change.movedFrom = pathIn(catalogs, 'before', files.before as number);

  const errors = SIDES.flatMap((side) => {
    const failure = digests[side].failures.get(files[side] ?? -1);
    const version = side === 'before' ? 'old' : 'new';
    return failure
      ? `in the ${version} version (${catalogs[side].layerOf(files[side] as number).name}), ${failure.message}`
      : [];
  });
  if (errors.length === 0) return change;
  return { ...change, kind: kind === 'changed' ? 'unreadable' : kind, error: errors.join('; ') };
}
