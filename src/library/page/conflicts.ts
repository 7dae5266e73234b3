import type { FieldConflict } from '../../workspace/diff/field-conflicts';
import type { Call } from '../../workspace/service';
import type { Catalog } from '../../workspace/stack/catalog';
import { type FileRow, fileRow } from '../../workspace/tree/rows';
import type { Workspace } from '../../workspace/workspace';
import {
  type Conflict,
  type ConflictChoice,
  chooseConflicts,
  conflictsAsCsv,
  fieldsIn,
  findConflicts,
} from '../conflicts';
import type { Page, RowRange } from './tree';

type Chosen = ConflictChoice & { stack: number };

async function conflictsIn(id: number, call: Call, workspace: Workspace): Promise<[Catalog, Conflict[]]> {
  const stack = workspace.stack(id);
  return [stack.catalog, await findConflicts(stack, workspace.pool, call)];
}

export interface ConflictCounts {
  total: number;
  identical: number;
  clashing: number;
}

/** Compares the copies with progress, so that the calls below answer at once. */
export async function count(stack: number, call: Call, workspace: Workspace): Promise<ConflictCounts> {
  const [, all] = await conflictsIn(stack, call, workspace);
  return {
    total: all.length,
    identical: all.filter(({ isIdentical }) => isIdentical).length,
    clashing: all.filter(({ clashes, lost }) => clashes + lost > 0).length,
  };
}

export interface ConflictRow extends Pick<Conflict, 'effect' | 'isIdentical' | 'clashes' | 'lost'> {
  /** The winner first. */
  copies: FileRow[];
  hasFields: boolean;
}

export async function rows(input: Chosen & RowRange, call: Call, workspace: Workspace): Promise<Page<ConflictRow>> {
  const [catalog, all] = await conflictsIn(input.stack, call, workspace);
  const chosen = chooseConflicts(catalog, all, input);
  return {
    total: chosen.length,
    rows: chosen.slice(input.start, input.start + input.count).map(({ copies, record, ...conflict }) => ({
      ...conflict,
      copies: copies.map((file) => fileRow(catalog, file)),
      hasFields: record !== undefined,
    })),
  };
}

export interface RecordConflict {
  base?: FileRow;
  /** The winner last. */
  mods: FileRow[];
  fields: FieldConflict[];
}

export async function fields(
  { stack, path }: { stack: number; path: string },
  call: Call,
  workspace: Workspace,
): Promise<RecordConflict | undefined> {
  const [catalog, all] = await conflictsIn(stack, call, workspace);
  const winner = catalog.find(path);
  const conflict = all.find(({ copies }) => copies[0] === winner);
  if (!conflict?.record) return undefined;
  const { base, mods } = conflict.record;
  return {
    base: base === undefined ? undefined : fileRow(catalog, base),
    mods: mods.map((file) => fileRow(catalog, file)),
    fields: fieldsIn(catalog, conflict),
  };
}

export async function csv(input: Chosen, call: Call, workspace: Workspace): Promise<string> {
  const [catalog, all] = await conflictsIn(input.stack, call, workspace);
  return conflictsAsCsv(catalog, chooseConflicts(catalog, all, input), call);
}
