import { formatCount, plural } from '../../model/wording';
import type { Catalog } from '../stack/catalog';

/** A value for the old version and a value for the new one. */
export interface Both<T> {
  before: T;
  after: T;
}

export type SideName = keyof Both<unknown>;
export const SIDES: readonly SideName[] = ['before', 'after'];

export const mapBoth = <T, U>({ before, after }: Both<T>, map: (value: T, side: SideName) => U): Both<U> => ({
  before: map(before, 'before'),
  after: map(after, 'after'),
});

export async function awaitBoth<T>({ before, after }: Both<Promise<T>>): Promise<Both<T>> {
  const [first, second] = await Promise.all([before, after]);
  return { before: first, after: second };
}

/** `unreadable` is a path in both versions that could not be read, so that it may or may not have changed. */
export const CHANGE_KINDS = ['changed', 'added', 'removed', 'moved', 'unreadable'] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** `before` and `after` are files of the two catalogs. */
export interface Change extends Partial<Both<number>> {
  kind: ChangeKind;
  /** The path in the new version, or in the old one for a removed file. */
  path: string;
  /** What distinguishes it from other entries with the same path, such as "de-DE". */
  variant?: string;
  movedFrom?: string;
  /** Its name in the game. */
  label?: string;
  /** Why it could not be read. */
  error?: string;
}

export interface Comparison {
  catalogs: Both<Catalog>;
  /** In the order of their paths. */
  changes: Change[];
  unchanged: number;
  /** Set where a filter has left only some of the changes: what it asks for, and how many there were. */
  filtered?: { text: string; hidden: ChangeKind[]; total: number };
}

/** "3 changed, 1 added, 40 unchanged". Under a filter, it names that and counts only what is left. */
export function summarize({ changes, unchanged, filtered }: Comparison): string {
  const counts = countChanges(changes);
  const parts = CHANGE_KINDS.filter((kind) => counts[kind] > 0).map((kind) => `${formatCount(counts[kind])} ${kind}`);
  if (!filtered) return [...parts, `${formatCount(unchanged)} unchanged`].join(', ');
  const { text, hidden, total } = filtered;
  const terms = [
    text.trim() && `matching "${text.trim()}"`,
    hidden.length > 0 && `without the ${hidden.join(' and ')} ones`,
  ];
  const share = `${formatCount(changes.length)} of ${plural(total, 'change')}, ${terms.filter(Boolean).join(', ')}`;
  return parts.length > 0 ? `${share}: ${parts.join(', ')}` : share;
}

/** The files that turn the old version into the new one when laid over it, removals apart. */
export const newFilesOf = (changes: readonly Change[]): number[] => changes.flatMap(({ after }) => after ?? []);

export type Counts = Record<ChangeKind, number>;

export function countChanges(changes: readonly Change[]): Counts {
  const counts = { changed: 0, added: 0, removed: 0, moved: 0, unreadable: 0 };
  for (const { kind } of changes) counts[kind]++;
  return counts;
}
