import { type CSSProperties, type ReactElement, type ReactNode, useState } from 'react';
import { formatCount, formatSize } from '../../model/wording';
import type { KindTally, Tally } from '../../workspace/overview/contents';
import { goTo } from '../state/navigation';
import { openQuery } from '../tables/view/open-query';
import { KIND_LABELS } from './kinds';

const EXTENSIONS_SHOWN = 4;
const CLASSES_SHOWN = 10;
/** A real database has about 300. */
const MAX_CLASSES = 1000;

export function Kinds({ folder, kinds }: { folder: string; kinds: readonly KindTally[] }): ReactElement {
  return (
    <TallyTable heading="Kind" tallies={kinds} tintOf={({ name }) => name}>
      {({ name, extensions }) => (
        <>
          {KIND_LABELS[name]}
          {extensions
            .filter((extension) => extension.name)
            .slice(0, EXTENSIONS_SHOWN)
            .map(({ name: extension, count }) => (
              <button
                key={extension}
                type="button"
                className="link"
                title={`List all ${formatCount(count)}`}
                onClick={() => goTo({ filter: `${folder}*.${extension}` })}
              >
                .{extension}
              </button>
            ))}
        </>
      )}
    </TallyTable>
  );
}

export function Classes({
  stack,
  folder,
  classes,
}: {
  stack: number;
  folder: string;
  classes: readonly Tally[];
}): ReactElement {
  const [showsAll, setShowsAll] = useState(false);
  const query = folder && `path:${JSON.stringify(`${folder}*`)}`;
  return (
    <div>
      <TallyTable
        heading="Class"
        tallies={classes.slice(0, showsAll ? MAX_CLASSES : CLASSES_SHOWN)}
        tintOf={() => 'record'}
      >
        {({ name }) => (
          <button type="button" className="link" onClick={() => openQuery(stack, { query, className: name })}>
            {name}
          </button>
        )}
      </TallyTable>
      {classes.length > CLASSES_SHOWN && (
        <button
          type="button"
          className="link overview-more"
          aria-expanded={showsAll}
          onClick={() => setShowsAll(!showsAll)}
        >
          {showsAll ? 'Show fewer' : `Show ${formatCount(Math.min(MAX_CLASSES, classes.length) - CLASSES_SHOWN)} more`}
        </button>
      )}
    </div>
  );
}

/** The commonest comes first, and each has a bar of its count beside that one's. */
function TallyTable<Counted extends Tally>(props: {
  heading: string;
  tallies: readonly Counted[];
  tintOf(tally: Counted): string;
  children(tally: Counted): ReactNode;
}): ReactElement {
  const { heading, tallies } = props;
  return (
    <table aria-label={`By ${heading.toLowerCase()}`}>
      <thead>
        <tr>
          <th>{heading}</th>
          <th>Count</th>
          <th>Size</th>
        </tr>
      </thead>
      <tbody>
        {tallies.map((tally) => (
          <tr
            key={tally.name}
            data-kind={props.tintOf(tally)}
            style={{ '--share': tally.count / tallies[0].count } as CSSProperties}
          >
            <td>
              <div>{props.children(tally)}</div>
            </td>
            <td>{formatCount(tally.count)}</td>
            <td>{formatSize(tally.size)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
