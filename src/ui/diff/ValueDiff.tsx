import { type ReactElement, useMemo } from 'react';
import { inNaturalOrder } from '../../model/natural-order';
import { shortestFloat } from '../../model/records';
import type { CellChange } from '../../workspace/diff/cells';
import type { Both, ChangeKind } from '../../workspace/diff/change';
import { type Difference, differencesOf } from '../../workspace/diff/differences';
import { api } from '../api';
import { type Column, RowTable } from '../controls/RowTable';
import { useCall } from '../hooks/use-call';
import { useRows } from '../hooks/use-rows';
import { copyText } from '../state/messages';
import { type AspectProps, NothingDiffers, Unanswered } from './aspect';
import { MarkedText } from './MarkedText';

/** Beside values no longer than this, the keys get most of the room. */
const SHORT_VALUE = 12;

type Values = Partial<Both<string>>;

function stepText({ before, after }: Values): string {
  const step = before?.trim() && after?.trim() ? Number(after) - Number(before) : Number.NaN;
  if (!Number.isFinite(step)) return '';
  return `${step > 0 ? '+' : ''}${Number.isInteger(step) ? step : shortestFloat(Math.fround(step))}`;
}

/** A file that only one version has needs no column for the other. */
function valueColumns(kind: ChangeKind): Column<Values>[] {
  const columns: (Column<Values> | false)[] = [
    kind !== 'added' && {
      id: 'old',
      title: 'Old',
      width: 'minmax(0, 3fr)',
      render: ({ before, after }) => <MarkedText side="before" text={before} other={after} />,
    },
    kind !== 'removed' && {
      id: 'new',
      title: 'New',
      width: 'minmax(0, 3fr)',
      render: ({ before, after }) => <MarkedText side="after" text={after} other={before} />,
    },
    kind === 'changed' && {
      id: 'step',
      title: 'By',
      width: '64px',
      numeric: true,
      render: (row) => <span className="muted clipped">{stepText(row)}</span>,
    },
  ];
  return columns.filter((column) => column !== false);
}

const nameCell = (name: string | undefined, note?: string | number): ReactElement => (
  <>
    {name !== undefined && (
      <span className="clipped" title={name}>
        {name}
      </span>
    )}
    {note && <span className="badge">{note}</span>}
  </>
);

const copyValue = ({ before, after }: Values): void => copyText(after ?? before ?? '');

export function FieldDiff({ address, kind }: AspectProps): ReactElement {
  const { value: fields, failure } = useCall(api.diff.fields, address);
  const rows = useMemo(() => fields && differencesOf({ fields: inNaturalOrder(fields, ({ key }) => key) }), [fields]);
  if (!rows) return <Unanswered failure={failure} />;
  if (rows.length === 0) return <NothingDiffers kind={kind} what="fields" unseen="how they are written" />;
  const hasLongValues = rows.some(({ before = '', after = '' }) => Math.max(before.length, after.length) > SHORT_VALUE);
  const name: Column<Difference> = {
    id: 'field',
    title: 'Field',
    width: `minmax(0, ${hasLongValues ? 3 : 8}fr)`,
    render: ({ field, position }) => nameCell(field, position && `#${position}`),
  };
  return (
    <RowTable<Difference>
      label="Fields that differ"
      columns={[name, ...valueColumns(kind)]}
      rowCount={rows.length}
      rowAt={(index) => rows[index]}
      onOpen={copyValue}
    />
  );
}

export function CellDiff({ address, kind }: AspectProps): ReactElement {
  const { total, rowAt, onRange, failure } = useRows(api.diff.cells, address);
  if (total === undefined) return <Unanswered failure={failure} />;
  if (total === 0)
    return <NothingDiffers kind={kind} what="cells" unseen="the order of rows, or how they are written" />;
  const names: Column<CellChange>[] = [
    { id: 'row', title: 'Row', width: 'minmax(0, 2.4fr)', render: ({ row }) => nameCell(row) },
    {
      id: 'column',
      title: 'Column',
      width: 'minmax(84px, 1.2fr)',
      render: ({ column }) => nameCell(column, column === undefined ? 'whole row' : undefined),
    },
  ];
  return (
    <RowTable<CellChange>
      label="Cells that differ"
      columns={[...names, ...valueColumns(kind)]}
      rowCount={total}
      rowAt={rowAt}
      onRange={onRange}
      onOpen={copyValue}
    />
  );
}
