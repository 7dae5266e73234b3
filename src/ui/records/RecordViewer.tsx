import './records.css';
import { type ReactElement, useDeferredValue } from 'react';
import { create } from 'zustand';
import { formatCount, plural } from '../../model/wording';
import { SettingFields, Switch } from '../controls/Fields';
import { Placeholder } from '../controls/Notices';
import type { ViewerProps } from '../feature';
import { FieldRow } from './FieldRow';
import { isZero, matchesWords } from './fields';

/** These fill the screen at once; the rest follow without holding up the arrow keys. */
const FIRST_ROWS = 50;

/** They stay while the selection moves, so that one stat can be followed through a folder. */
const useChoices = create(() => ({ showsZeros: false, filter: '' }));

export default function RecordViewer({ shape, focus, settings, onSetting }: ViewerProps<'record'>): ReactElement {
  const { showsZeros, filter } = useChoices();
  const words = useDeferredValue(filter).toLowerCase().match(/\S+/g) ?? [];
  const focused = shape.fields.find(({ key }) => key.toLowerCase() === focus?.field?.toLowerCase());
  const matching = shape.fields.filter(
    (field) => words.length === 0 || field === focused || matchesWords(field, words, () => ''),
  );
  const shown = matching.filter((field) => showsZeros || field === focused || !isZero(field));
  const zeroCount = matching.length - shown.length;
  const limit = useDeferredValue(shown.length, FIRST_ROWS);

  return (
    <>
      <div className="toolbar">
        <input
          type="search"
          className="field-filter"
          aria-label="Filter fields"
          placeholder="Filter fields by key or value"
          value={filter}
          onChange={({ target }) => useChoices.setState({ filter: target.value })}
        />
        <Switch label="Show zeros" checked={showsZeros} onChange={(on) => useChoices.setState({ showsZeros: on })} />
        <SettingFields settings={settings} onSetting={onSetting} />
        <span className="spacer" />
        <span className="muted">
          {shown.length < shape.fields.length && `${formatCount(shown.length)} of `}
          {plural(shape.fields.length, 'field')}
        </span>
      </div>
      <div className="record" tabIndex={0}>
        <div role="table" className="fields" aria-label="Fields">
          <div role="row" className="fields-head">
            <div role="columnheader">Key</div>
            <div role="columnheader">Type</div>
            <div role="columnheader">Value</div>
          </div>
          {shown.slice(0, Math.max(limit, FIRST_ROWS)).map((field) => (
            <FieldRow key={shape.fields.indexOf(field)} field={field} isFocused={field === focused} />
          ))}
        </div>
        {shown.length === 0 && (
          <Placeholder>
            {zeroCount > 0 ? `Only zeros here: ${plural(zeroCount, 'field')} hidden.` : 'No field matches.'}
          </Placeholder>
        )}
      </div>
    </>
  );
}
