import { inTurns, type Job } from '../../model/job';
import { foldPath } from '../../model/paths';
import type { RecordRules } from '../../model/record-rules';
import { isReferringAsset } from '../decode/referrers';
import { type Finding, findingsOf } from '../findings';
import { heldRecordsOf } from '../records/held-records';
import { sweepStrings } from '../records/record-strings';
import type { Sweep } from '../records/sweep';
import type { Catalog } from '../stack/catalog';
import type { Stack } from '../stack/stack';
import { type ResolvedReference, readAssetLinks, type Workers } from './asset-links';

const NONE = -1;

/** A path that files name and no archive has. */
export interface MissingFile {
  path: string;
  /** Set where the archive that would hold it is not open, so that nothing can be said of it. */
  unopenedArchive?: string;
}

/**
 * The links among a catalog's records and assets, in both directions. It holds those of the files that it has read.
 * A *target* is a file, or a higher number for a missing one. A *use* is one field or reference that leads to one
 * target, and is an index into the columns here.
 */
export class LinkGraph {
  /** By target. */
  readonly missing = new Map<number, MissingFile>();
  private readonly missingByPath = new Map<string, number>();
  private readonly users: number[] = [];
  private readonly keys: string[] = [];
  private readonly targets: number[] = [];
  /** By file. The uses that one file makes follow each other. */
  private readonly firstUses: Int32Array;
  /** The uses of one target form a chain, from its latest backwards. */
  private readonly earlierUses: number[] = [];
  private readonly latestUses: number[];
  /** Each asset that has been read, with its failure if it had one. */
  private readonly readAssets = new Map<number, Finding[]>();
  private readonly readRecords: Sweep;
  private isComplete = false;

  constructor(
    readonly catalog: Catalog,
    private readonly rules?: RecordRules,
  ) {
    this.firstUses = new Int32Array(catalog.count).fill(NONE);
    this.latestUses = Array(catalog.count).fill(NONE);
    this.readRecords = sweepStrings(
      catalog,
      (value) => this.targetOfValue(value),
      (file, key, target) => this.add(file, key, target),
    );
  }

  /** Adds the links of these files. Each file is read once, however often it is asked for. */
  async read(files: ArrayLike<number>, workers: Workers, job: Job): Promise<void> {
    const { catalog, readAssets } = this;
    await this.readRecords(workers.pool, job, heldRecordsOf(catalog).among(files));
    const assets: number[] = [];
    await inTurns(files, job, (file) => !readAssets.has(file) && isReferringAsset(catalog, file) && assets.push(file));
    await readAssetLinks(catalog, assets, workers, job, (file, references, failures) => {
      // A job that overlaps with this one may have been quicker.
      if (readAssets.has(file)) return;
      readAssets.set(file, failures);
      for (const reference of references) this.addReference(file, reference);
    });
  }

  /** Only after this are all the uses of a target known. */
  async readAll(workers: Workers, job: Job): Promise<void> {
    if (!this.isComplete) await this.read(this.catalog.files, workers, job);
    this.isComplete = true;
  }

  /** Those of `files` whose links are unknown. */
  unreadable(files: Iterable<number> = this.catalog.files): Finding[] {
    const records = heldRecordsOf(this.catalog);
    return [...files].flatMap((file) => {
      const failure = records.failureOf(file);
      return failure ? findingsOf(this.catalog, file, { failure }) : (this.readAssets.get(file) ?? []);
    });
  }

  /** What a path stands for, written as a record would have it or as the tree shows it. */
  targetAt(path: string): number | undefined {
    const link = this.rules?.parseLink(path);
    const linked = link && this.rules?.findTarget(this.catalog, link);
    return linked ?? this.catalog.find(path) ?? this.missingByPath.get(link?.path ?? foldPath(path));
  }

  pathOf(target: number): string {
    return this.missing.get(target)?.path ?? this.catalog.path(target);
  }

  /** Whether a target is known to be missing: no archive has it, and the one that should is open. */
  isDangling(target: number): boolean {
    const missing = this.missing.get(target);
    return missing !== undefined && missing.unopenedArchive === undefined;
  }

  isUsed(target: number): boolean {
    return this.latestUses[target] !== NONE;
  }

  /** The uses that lead to a target, in the order of the files and their fields. */
  usesOf(target: number): number[] {
    const uses = [];
    for (let use = this.latestUses[target]; use !== NONE; use = this.earlierUses[use]) uses.push(use);
    return uses.sort((a, b) => this.users[a] - this.users[b] || a - b);
  }

  /** The uses that a file makes, in its own order. */
  usesBy(file: number): number[] {
    const uses = [];
    for (let use = this.firstUses[file]; this.users[use] === file; use++) uses.push(use);
    return uses;
  }

  userOf(use: number): number {
    return this.users[use];
  }

  /** The record's field, or the role of an asset's reference. */
  keyOf(use: number): string {
    return this.keys[use];
  }

  targetOf(use: number): number {
    return this.targets[use];
  }

  private targetOfValue(value: string): number | undefined {
    const link = this.rules?.parseLink(value);
    return (
      link &&
      (this.rules?.findTarget(this.catalog, link) ??
        this.missingTarget(link.path, this.rules?.unopenedArchiveOf(this.catalog, link)))
    );
  }

  private missingTarget(path: string, unopenedArchive: string | undefined): number {
    let target = this.missingByPath.get(foldPath(path));
    if (target === undefined) {
      target = this.latestUses.push(NONE) - 1;
      this.missingByPath.set(foldPath(path), target);
      this.missing.set(target, { path, unopenedArchive });
    }
    return target;
  }

  private addReference(file: number, reference: ResolvedReference): void {
    const { path, role, optional, target, isFound, unopenedArchive } = reference;
    // In a game with a database, a loose record finds its files as the others do.
    const found = isFound ? this.catalog.find(target) : optional ? undefined : this.targetOfValue(path);
    if (found === undefined && optional) return;
    const used = found ?? this.missingTarget(target, unopenedArchive);
    const missing = found === undefined && this.missing.get(used);
    // One user that knows the file to belong into an open archive settles that it is missing.
    if (missing && !unopenedArchive) missing.unopenedArchive = undefined;
    this.add(file, role, used);
  }

  private add(user: number, key: string, target: number): void {
    const latest = this.latestUses[target];
    // An array may name the same target again and again.
    if (latest !== NONE && this.users[latest] === user && this.keys[latest] === key) return;
    const use = this.users.push(user) - 1;
    this.keys.push(key);
    this.targets.push(target);
    this.earlierUses.push(latest);
    if (this.firstUses[user] === NONE) this.firstUses[user] = use;
    // A shadowed copy has needs of its own, but the game never loads it, so it is nobody's user.
    if (this.catalog.isShown(user)) this.latestUses[target] = use;
  }
}

const graphs = new WeakMap<Catalog, LinkGraph>();

/** With the links that have been read so far. */
export function partialGraphOf({ catalog, game }: Pick<Stack, 'catalog' | 'game'>): LinkGraph {
  const graph = graphs.get(catalog) ?? new LinkGraph(catalog, game.recordRules);
  graphs.set(catalog, graph);
  return graph;
}

/** With the links of every shown file. */
export async function linkGraphOf(stack: Stack, workers: Workers, job: Job): Promise<LinkGraph> {
  const graph = partialGraphOf(stack);
  await graph.readAll(workers, job);
  return graph;
}
