import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { asSentence } from '../../model/wording';
import type { Finding } from '../../workspace/findings';
import { PathText } from '../controls/PathText';
import { type Column, RowTable } from '../controls/RowTable';
import { goTo, goToFile } from '../state/navigation';
import { examineUnreadable } from '../state/rescue';

const ICONS = { error: CircleAlert, warning: TriangleAlert, note: Info };

const COLUMNS: Column<Finding>[] = [
  {
    id: 'entry',
    title: 'Entry',
    width: 'minmax(0, 2fr)',
    render({ severity, path, origin }) {
      const Icon = ICONS[severity];
      return (
        <>
          <Icon className={`${severity}-icon`} role="img" aria-label={severity} />
          <PathText path={path ?? origin} />
        </>
      );
    },
  },
  {
    id: 'finding',
    title: 'Finding',
    width: 'minmax(0, 3fr)',
    render: ({ message }) => (
      <span className="clipped" title={message}>
        {asSentence(message)}
      </span>
    ),
  },
  {
    id: 'origin',
    title: 'Archive',
    width: 'minmax(0, 1fr)',
    render: ({ origin }) => <span className="clipped">{origin}</span>,
  },
];

function follow({ ref, layer, unopened }: Finding): void {
  if (ref) goToFile(ref);
  else if (layer !== undefined) goTo({ layer });
  else if (unopened) void examineUnreadable(unopened);
}

/** Each leads to its entry or its archive. */
export function Findings({ findings }: { findings: readonly Finding[] }): ReactElement {
  return (
    <RowTable
      label="Findings"
      columns={COLUMNS}
      rowCount={findings.length}
      rowAt={(index) => findings[index]}
      onOpen={follow}
    />
  );
}
