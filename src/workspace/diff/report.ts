import type { Job } from '../../model/job';
import { type Field, shortestFloat } from '../../model/records';
import type { Cell } from '../../model/shapes/table';
import { plural } from '../../model/wording';
import { printable } from '../findings';
import { asMarkdown } from '../sheets/markup';
import { formatRows } from '../sheets/output';
import { TableSheet } from '../sheets/table-sheet';
import type { Workspace } from '../workspace';
import { type Change, type Comparison, mapBoth } from './change';
import { differencesOf, differencesToRead, differenceText } from './differences';
import { type ExplainedChange, explain } from './explain';
import { leavingOut } from './leave-out';
import { inNoteOrder, patchNotes } from './patch-notes';

export type ReportFormat = 'text' | 'markdown' | 'csv' | 'json' | 'jsonl';

const PIECE_LENGTH = 1 << 16;

/** A comparison as text, in pieces of a size worth sending. `leaveOut` has patterns for fields, or lists of them with commas. */
export async function* writeReport(
  comparison: Comparison,
  format: ReportFormat,
  workspace: Workspace,
  job: Job,
  leaveOut: readonly string[] = [],
): AsyncGenerator<string> {
  const { changes } = comparison;
  const all = explain(comparison, format === 'markdown' ? inNoteOrder(changes) : changes, workspace, job);
  const patterns = leaveOut
    .flatMap((list) => list.match(/(?:\{[^}]*\}|[^,])+/g) ?? [])
    .flatMap((pattern) => pattern.trim() || []);
  let dropped = 0;
  const explained = patterns.length > 0 ? leavingOut(all, patterns, () => dropped++) : all;
  const writers = { text: plainLines, csv: csvRows, json: jsonArray, jsonl: jsonLines };
  let piece = '';
  for await (const text of format === 'markdown' ? patchNotes(comparison, explained) : writers[format](explained)) {
    piece += text;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = '';
  }
  yield piece;
  if (format !== 'markdown' || patterns.length === 0) return;
  const files = dropped > 0 ? `, and ${plural(dropped, 'file')} with no other change` : '';
  yield `\nLeft out: the fields ${asMarkdown(patterns.join(', '))}${files}.\n`;
}

type Changes = AsyncIterable<ExplainedChange>;

async function* plainLines(changes: Changes): AsyncGenerator<string> {
  for await (const change of changes) {
    const { kind, path, movedFrom, variant, label } = change;
    const paths = movedFrom === undefined ? path : `${movedFrom} → ${path}`;
    const title = [kind.padEnd('removed'.length), paths, variant && `[${variant}]`, label && `(${label})`];
    const details = differencesToRead(change).map((difference) => `    ${differenceText(difference)}`);
    yield `${[title.filter(Boolean).join(' '), ...details].map(printable).join('\n')}\n`;
  }
}

interface Row extends Pick<Change, 'path' | 'variant' | 'movedFrom' | 'error'> {
  change: Exclude<Change['kind'], 'moved'>;
  name?: string;
  movedTo?: string;
}

/** A move is two rows, so that a script which knows nothing of moves still ends up with the right files. */
function rowsOf({ kind, path, variant, label: name, movedFrom, error }: Change): Row[] {
  if (kind !== 'moved') return [{ path, change: kind, variant, name, movedFrom, error }];
  return [
    { path: movedFrom as string, change: 'removed', variant, name, movedTo: path },
    { path, change: 'added', variant, name, movedFrom },
  ];
}

const CSV_COLUMNS = [
  'path',
  'change',
  'name',
  'row',
  'field',
  'element',
  'old',
  'new',
  'movedFrom',
  'movedTo',
  'variant',
  'error',
];

function csvText(rows: Record<string, Cell | undefined>[], withHeader: boolean): string {
  const columns = CSV_COLUMNS.map((name) => ({
    name,
    type: 'text' as const,
    cells: rows.map((row) => row[name] ?? null),
  }));
  const sheet = new TableSheet({ rowCount: rows.length, columns });
  return Array.from(formatRows(sheet, sheet.rows, CSV_COLUMNS, 'csv', withHeader), ({ text }) => text).join('');
}

async function* csvRows(changes: Changes): AsyncGenerator<string> {
  yield csvText([], true);
  for await (const change of changes) {
    const details = differencesOf(change).map(({ position, before, after, ...place }) => ({
      ...place,
      element: position,
      old: before,
      new: after,
    }));
    yield csvText(
      rowsOf(change).flatMap((row) => (details.length > 0 ? details : [{}]).map((detail) => ({ ...row, ...detail }))),
      false,
    );
  }
}

/** JSON has no NaN or infinity. */
function valuesJson(field: Field | undefined): (number | string)[] | null {
  if (field?.type !== 'float') return field?.values ?? null;
  return field.values.map((value) => (Number.isFinite(value) ? shortestFloat(value) : `${value}`));
}

function objectsOf(change: ExplainedChange): string[] {
  const fields = change.fields?.map(({ key, before, after }) => {
    const values = mapBoth({ before, after }, valuesJson);
    const oldType = before && after && before.type !== after.type ? before.type : undefined;
    return { key, type: (after ?? before)?.type, oldType, old: values.before, new: values.after };
  });
  const cells = change.cells?.map(({ row, column, before = null, after = null }) => ({
    row,
    column,
    old: before,
    new: after,
  }));
  const lines = change.lines?.map(({ before, after, text }) => ({
    line: after ?? before,
    change: after ? 'added' : 'removed',
    text,
  }));
  const sizes = { oldSize: change.sizes?.before, newSize: change.sizes?.after };
  return rowsOf(change).map((row) => JSON.stringify({ ...row, ...sizes, fields, cells, lines }));
}

async function* jsonLines(changes: Changes): AsyncGenerator<string> {
  for await (const change of changes) yield `${objectsOf(change).join('\n')}\n`;
}

async function* jsonArray(changes: Changes): AsyncGenerator<string> {
  let separator = '';
  yield '[';
  for await (const change of changes) {
    yield `${separator}\n${objectsOf(change).join(',\n')}`;
    separator = ',';
  }
  yield '\n]\n';
}
