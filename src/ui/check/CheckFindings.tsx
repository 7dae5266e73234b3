import { ChevronDown, ChevronRight, CircleAlert, TriangleAlert } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { baseName, foldPath } from '../../model/paths';
import { asSentence, plural } from '../../model/wording';
import type { PlacedFinding } from '../../workspace/check/check';
import { Placeholder } from '../controls/Notices';
import { PathText } from '../controls/PathText';
import { type Column, RowTable } from '../controls/RowTable';
import { goToLink, textColumn } from '../links/columns';

type Place = PlacedFinding['places'][number];

/** A finding or, with `place`, one of its places. */
interface Row {
  finding: PlacedFinding;
  isOpen: boolean;
  place?: Place;
}

const idOf = ({ subject, message }: PlacedFinding): string => `${subject} ${message}`;

function whereText({ finding: { subject, places }, place }: Row): string | undefined {
  if (place) return place.field;
  if (places.length > 1) return plural(places.length, 'place');
  const [{ path, field }] = places;
  return [path !== subject && baseName(path), field !== subject && field].filter(Boolean).join(' ');
}

const COLUMNS: Column<Row>[] = [
  {
    id: 'subject',
    title: 'What',
    width: 'minmax(0, 5fr)',
    render({ finding: { severity, subject, places }, isOpen, place }) {
      const Icon = severity === 'error' ? CircleAlert : TriangleAlert;
      const Chevron = isOpen ? ChevronDown : ChevronRight;
      return (
        <>
          <span className="branch" style={{ marginLeft: place ? 36 : 0 }}>
            {!place && places.length > 1 && <Chevron aria-hidden />}
          </span>
          {!place && <Icon className={`${severity}-icon`} role="img" aria-label={severity} />}
          <PathText path={place?.path ?? subject} />
        </>
      );
    },
  },
  {
    ...textColumn('Finding', ({ finding, place }) => (place ? undefined : asSentence(finding.message))),
    width: 'minmax(0, 4fr)',
  },
  { ...textColumn('Where', whereText), width: 'minmax(0, 3fr)' },
];

interface Props {
  findings: readonly PlacedFinding[];
  filter: string;
  opened: readonly string[];
  onOpened(opened: string[]): void;
}

/** A finding with one place leads there. One with several opens to list them. */
export function CheckFindings({ findings, filter, opened, onOpened }: Props): ReactElement {
  const matching = useMemo(() => {
    const needle = foldPath(filter.trim());
    const has = (text: string): boolean => foldPath(text).includes(needle);
    return findings.filter((finding) => has(idOf(finding)) || finding.places.some(({ path }) => has(path)));
  }, [findings, filter]);
  const rows = matching.flatMap((finding): Row[] => {
    const isOpen = opened.includes(idOf(finding));
    return [{ finding, isOpen }, ...(isOpen ? finding.places.map((place) => ({ finding, isOpen, place })) : [])];
  });
  if (rows.length === 0) return <Placeholder>No finding matches.</Placeholder>;

  const toggle = ({ finding, isOpen }: Row): void =>
    onOpened(isOpen ? opened.filter((id) => id !== idOf(finding)) : [...opened, idOf(finding)]);
  const isBranch = ({ finding, place }: Row): boolean => !place && finding.places.length > 1;
  const follow = ({ finding, place = finding.places[0] }: Row): void => goToLink(place, place.field);
  return (
    <RowTable
      label="Findings"
      columns={COLUMNS}
      rowCount={rows.length}
      rowAt={(index) => rows[index]}
      onKey={(key, row) => isBranch(row) && key === (row.isOpen ? 'ArrowLeft' : 'ArrowRight') && toggle(row)}
      onOpen={(row) => (isBranch(row) ? toggle(row) : follow(row))}
    />
  );
}
