import './links.css';
import type { FileRow } from '../../workspace/tree/rows';
import type { Column } from '../controls/RowTable';
import { goToFile } from '../state/navigation';

export const textColumn = <Row,>(title: string, textOf: (row: Row) => string | undefined): Column<Row> => ({
  id: title,
  title,
  width: 'minmax(0, 2fr)',
  render: (row) => (
    <span className="clipped" title={textOf(row)}>
      {textOf(row)}
    </span>
  ),
});

/** Opens the file that makes a link: a record at its field, and any other file in its best view. */
export const goToLink = (user: Pick<FileRow, 'ref'>, key?: string): void =>
  goToFile(user.ref, { tab: 'record', focus: { field: key } });
