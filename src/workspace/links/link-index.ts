import { invalid } from '../../bytes/errors';
import type { Job } from '../../model/job';
import { FIELD_HEAD, keyAt, nextField, TypeCode, typeAt } from '../../model/packed-record';
import type { Link, RecordRules } from '../../model/record-rules';
import { type Finding, findingsOf } from '../findings';
import type { Pool } from '../pool';
import { heldRecordsOf, type RecordLayer, type RecordVisitor } from '../records/held-records';
import type { Catalog } from '../stack/catalog';
import type { Stack } from '../stack/stack';
import { sweep } from './sweep';

const NONE = -1;
const UNSEEN = -2;

/**
 * Every link in a catalog's shown records, by what it leads to. A *target* is a file, or a higher number for a path
 * that no archive has. A *use* is one field that links to one target, and is an index into the columns here.
 */
export class LinkIndex {
  /** The targets that no archive has, by their folded paths. */
  readonly missing = new Map<string, { target: number; link: Link }>();
  readonly fill: (pool: Pool, job: Job) => Promise<void>;
  private readonly users: number[] = [];
  private readonly keyIds: number[] = [];
  /** The uses of one target form a chain, from its latest backwards. */
  private readonly earlierUses: number[] = [];
  private readonly latestUses: number[];
  private readonly layers: RecordLayer[] = [];

  constructor(
    readonly catalog: Catalog,
    readonly rules: RecordRules,
  ) {
    this.latestUses = Array(catalog.count).fill(NONE);
    this.fill = sweep(catalog, (layer) => this.visitorFor(layer));
  }

  /** The records whose links are unknown. */
  unreadable(): Finding[] {
    const records = heldRecordsOf(this.catalog);
    return [...records.files].flatMap((file) => {
      const failure = records.failureOf(file);
      return failure ? findingsOf(this.catalog, file, { failure }) : [];
    });
  }

  /** What a path stands for, written as a record would have it or as the tree shows it. */
  targetAt(path: string): number | undefined {
    const link = this.rules.parseLink(path);
    return (link && this.targetOf(link)) ?? this.catalog.find(path);
  }

  isUsed(target: number): boolean {
    return this.latestUses[target] !== NONE;
  }

  /** In the order of the records and their fields. */
  usesOf(target: number): number[] {
    const uses = [];
    for (let use = this.latestUses[target]; use !== NONE; use = this.earlierUses[use]) uses.push(use);
    return uses.sort((a, b) => this.users[a] - this.users[b] || a - b);
  }

  userOf(use: number): number {
    return this.users[use];
  }

  keyOf(use: number): string {
    return this.layers[this.catalog.layerIndexOf(this.users[use])].stringAt(this.keyIds[use]);
  }

  /** Each string is looked at once; after that a value costs one array lookup. */
  private visitorFor(layer: RecordLayer): RecordVisitor {
    this.layers[this.catalog.layerIndexOf(layer.base)] = layer;
    const targets = new Int32Array(layer.stringCount).fill(UNSEEN);
    return (words, start, end, file) => {
      for (let field = start; field < end; field = nextField(words, field)) {
        if (typeAt(words, field) !== TypeCode.string) continue;
        for (let value = field + FIELD_HEAD; value < nextField(words, field); value++) {
          const id = words[value];
          if (targets[id] === UNSEEN) targets[id] = this.resolve(layer.stringAt(id));
          if (targets[id] !== NONE) this.add(targets[id], file, keyAt(words, field));
        }
      }
    };
  }

  private targetOf(link: Link): number | undefined {
    return this.rules.findTarget(this.catalog, link) ?? this.missing.get(link.path)?.target;
  }

  private resolve(value: string): number {
    const link = this.rules.parseLink(value);
    if (!link) return NONE;
    const known = this.targetOf(link);
    if (known !== undefined) return known;
    const target = this.latestUses.push(NONE) - 1;
    this.missing.set(link.path, { target, link });
    return target;
  }

  private add(target: number, user: number, keyId: number): void {
    const latest = this.latestUses[target];
    // An array may name the same target again and again.
    if (latest !== NONE && this.users[latest] === user && this.keyIds[latest] === keyId) return;
    this.latestUses[target] = this.users.push(user) - 1;
    this.keyIds.push(keyId);
    this.earlierUses.push(latest);
  }
}

const indexes = new WeakMap<Catalog, LinkIndex>();

export async function linkIndexOf({ catalog, game }: Stack, pool: Pool, job: Job): Promise<LinkIndex> {
  if (!game.recordRules || heldRecordsOf(catalog).files.length === 0) {
    throw invalid('these archives hold no records, so nothing in them refers to anything. Add an ARZ');
  }
  const index = indexes.get(catalog) ?? new LinkIndex(catalog, game.recordRules);
  indexes.set(catalog, index);
  await index.fill(pool, job);
  return index;
}
