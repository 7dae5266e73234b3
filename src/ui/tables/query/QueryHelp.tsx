import { CircleHelp } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Mistake } from '../../../workspace/query/query';
import { Button } from '../../controls/Button';
import { Dialog, openDialog } from '../../controls/Dialog';
import { FailureBanner } from '../../controls/Notices';

const EXAMPLES = [
  ['Class:ItemRelic', 'The whole value, in any letter case'],
  ['level:<50', 'Also <=, > and >='],
  ['level:[10 TO 20]', 'A range. Braces leave an end out, and * leaves it open'],
  ['path:records/items/*', '* is any text, and ? any one character'],
  ['name:"Ember Blade"', 'Quotes for spaces and signs'],
  ['charLevel==charLevel*1', 'Exactly this, with no wildcards'],
  ['Class:(Monster OR Pet)', 'Any of these values'],
  ['bitmap:*', 'Has the field at all'],
  ['ember', 'A bare word is sought inside all text'],
  ['a:1 AND (b:2 OR NOT c:3)', 'A space alone means AND'],
];

function showHelp(): void {
  openDialog(
    <Dialog title="Query syntax" className="query-help">
      <dl>
        {EXAMPLES.map(([example, meaning]) => (
          <div key={example}>
            <dt>{example}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p className="muted">An array matches if any of its values does. A row without the field does not match.</p>
    </Dialog>,
  );
}

export const QueryHelp = (): ReactElement => <Button icon={CircleHelp} label="Syntax" onClick={showHelp} />;

/** Says what is wrong, shows where, and offers the likely fix. */
export function MistakeNotice(props: { query: string; mistake: Mistake; onRun(query: string): void }): ReactElement {
  const { query, mistake, onRun } = props;
  const { start, end, message, replacement } = mistake;
  const [before, after] = [query.slice(0, start), query.slice(end)];
  return (
    <>
      <FailureBanner title="Check the query" failure={{ kind: 'invalid', message }}>
        {replacement !== undefined && (
          <Button look="outlined" onClick={() => onRun(before + replacement + after)}>
            Use {replacement}
          </Button>
        )}
      </FailureBanner>
      <p className="query-mistake">
        {before}
        <mark>{query.slice(start, end)}</mark>
        {after}
      </p>
    </>
  );
}
