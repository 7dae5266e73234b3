import './records.css';
import './editing/editing.css';
import { Copy, Info, Plus } from 'lucide-react';
import { Fragment, type KeyboardEvent, type ReactElement, useDeferredValue, useMemo } from 'react';
import { create } from 'zustand';
import { baseName, extensionOf, withoutExtension } from '../../model/paths';
import { formatCount, plural } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { openDialog } from '../controls/Dialog';
import { Choice, SettingFields, Switch } from '../controls/Fields';
import { Placeholder } from '../controls/Notices';
import { rowForKey } from '../controls/RowTable';
import type { ViewerProps } from '../feature';
import { useCall } from '../hooks/use-call';
import { pickAndOpen } from '../opening/picking';
import { AddFieldDialog, CloneDialog } from './editing/RecordDialogs';
import { FamilyTable } from './FamilyTable';
import { FieldRow } from './FieldRow';
import { isZero, matchesWords } from './values/fields';
import { type FieldLine, familyLineOf, layOutFields, withFamilyTables } from './values/layout';
import { RecordCard } from './values/RecordCard';
import { useGuides } from './values/use-guides';

/** These fill the screen at once; the rest follow without holding up the arrow keys. */
const FIRST_ROWS = 50;
/** This is three times the size of the largest real record. Rows are not virtual, so that text can be selected and found across them. */
const MAX_ROWS = 5000;
const ROWS_PER_PAGE = 15;

/** They stay while the selection moves, so that one stat can be followed through a folder. */
const useChoices = create(() => ({ showsZeros: false, showsUnset: false, group: '', filter: '' }));

/** The arrow keys go from row to row, starting at the marked one. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const target = event.target as HTMLElement;
  if (event.altKey || target.matches('textarea')) return;
  const rows = [...event.currentTarget.querySelectorAll<HTMLElement>('[role=row][tabindex]')];
  const current = rows.findIndex((row) => row.contains(target));
  const marked = rows.findIndex((row) => row.hasAttribute('aria-current'));
  const wanted = rowForKey(event.key, current < 0 ? Math.max(marked, 0) - 1 : current, ROWS_PER_PAGE);
  if (wanted === undefined) return;
  event.preventDefault();
  rows[Math.max(0, Math.min(wanted, rows.length - 1))]?.focus();
}

export default function RecordViewer(props: ViewerProps<'record'>): ReactElement {
  const { shape, subject, address, focus, settings, onSetting } = props;
  const { layer, entry } = address.file;
  const file = useMemo(() => ({ stack: address.stack, file: { layer, entry } }), [address.stack, layer, entry]);
  const isEditable = subject.stack.hasRecords;
  const strings = useMemo(
    () => [...new Set(shape.fields.flatMap(({ type, values }) => (type === 'string' ? values : [])))],
    [shape],
  );
  const { value: meant, input: asked } = useCall(api.links.meanings, { stack: address.stack, values: strings });
  const meanings = useMemo(
    () => new Map(meant?.map((meaning, index) => [asked?.values[index] ?? '', meaning])),
    [meant, asked],
  );
  const { value: card } = useCall(api.links.card, address);
  const choices = useChoices();
  const { showsZeros, showsUnset, filter } = useDeferredValue(choices);
  const words = filter.toLowerCase().match(/\S+/g) ?? [];
  const { template, rules } = useGuides(file, isEditable);
  const hasTemplate = template.length > 0;
  const lines = useMemo(() => layOutFields(shape.fields, template, rules), [shape, template, rules]);
  const groups = hasTemplate ? [...new Set(lines.map((line) => line.group))].filter(Boolean) : [];
  const group = groups.includes(choices.group) ? choices.group : '';
  const focused = lines.find(
    ({ field, isUnset }) => !isUnset && field.key.toLowerCase() === focus?.field?.toLowerCase(),
  )?.field;
  // With a template, a filter or a group also finds unset fields and zeros, since that is how one is looked for.
  const isNarrowed = words.length > 0 || group !== '';
  const matching = lines.filter(
    (line) =>
      line.field === focused ||
      ((!line.isUnset || showsUnset || isNarrowed) &&
        (group === '' || line.group === group) &&
        (words.length === 0 || matchesWords(line.field, words, meanings))),
  );
  const wanted = matching.filter(
    ({ field, isUnset }) => showsZeros || isUnset || (isNarrowed && hasTemplate) || field === focused || !isZero(field),
  );
  // A weight of zero belongs beside its name.
  const [wantedLines, familyLines] = [new Set(wanted), new Set(wanted.flatMap((line) => familyLineOf(line) ?? []))];
  const shown = matching.filter((line) => wantedLines.has(line) || familyLines.has(familyLineOf(line) ?? ''));
  const shownCount = shown.filter(({ isUnset }) => !isUnset).length;
  const zeroCount = matching.length - shown.length;
  const limit = useDeferredValue(MAX_ROWS, FIRST_ROWS);

  const items = withFamilyTables(shown.slice(0, limit));
  const hasGroups = new Set(lines.map((line) => line.group)).size > 1;
  // Every record names a template, and reading needs none.
  const isTemplate = (value: string): boolean => extensionOf(value) === subject.stack.recordExtensions?.template;
  const unopened = new Set(
    [...meanings].flatMap(([value, meaning]) =>
      meaning?.kind === 'unopened' && !isTemplate(value) ? meaning.archive : [],
    ),
  );
  const renderRow = ({ id, field, guide, isUnset }: FieldLine, gridArea?: string): ReactElement => (
    <FieldRow
      key={id}
      id={`${address.stack} ${subject.file.path} ${id}`}
      gridArea={gridArea}
      field={field}
      guide={guide}
      isUnset={isUnset}
      meanings={field.type === 'string' ? meanings : undefined}
      address={file}
      isMarked={field === focused}
      isEditable={isEditable}
    />
  );

  return (
    <>
      {(card || subject.stack.hasRecords) && (
        <RecordCard card={card} untitled={withoutExtension(baseName(subject.file.path))} />
      )}
      <div className="toolbar record-toolbar">
        <input
          type="search"
          className="field-filter"
          aria-label="Filter fields"
          placeholder={hasTemplate ? 'Filter fields' : 'Filter fields by key or value'}
          value={choices.filter}
          onChange={({ target }) => useChoices.setState({ filter: target.value })}
        />
        <Switch
          label="Show zeros"
          checked={choices.showsZeros}
          onChange={(on) => useChoices.setState({ showsZeros: on })}
        />
        {hasTemplate && (
          <>
            <Switch
              label="Show unset"
              checked={choices.showsUnset}
              onChange={(on) => useChoices.setState({ showsUnset: on })}
            />
            <Choice
              label="Group"
              value={group}
              choices={[{ value: '', label: 'All' }, ...groups.map((value) => ({ value, label: value }))]}
              onChange={(chosen) => useChoices.setState({ group: chosen })}
            />
          </>
        )}
        <SettingFields settings={settings} onSetting={onSetting} />
        {isEditable && (
          <>
            <span className="divider" />
            <Button icon={Plus} onClick={() => openDialog(<AddFieldDialog address={file} />)}>
              Add field…
            </Button>
            <Button icon={Copy} onClick={() => openDialog(<CloneDialog address={file} path={subject.file.path} />)}>
              Clone…
            </Button>
          </>
        )}
        <span className="spacer" />
        <span className="muted">
          {shownCount < shape.fields.length && `${formatCount(shownCount)} of `}
          {plural(shape.fields.length, 'field')}
        </span>
      </div>
      <div className="record" tabIndex={0} onKeyDown={moveFocus}>
        <div role="table" className="fields" aria-label="Fields">
          <div role="row" className="fields-head">
            <div role="columnheader">Key</div>
            <div role="columnheader">Type</div>
            <div role="columnheader">
              Value{' '}
              {isEditable && (
                <span aria-hidden className="edit-hint">
                  double-click or press Enter to edit
                </span>
              )}
            </div>
          </div>
          {items.map((item, index) => (
            <Fragment key={item.id}>
              {hasGroups && item.group !== (items[index - 1]?.group ?? '') && (
                <div role="row" className="field-group">
                  <div role="cell" aria-colspan={3}>
                    {item.group}
                  </div>
                </div>
              )}
              {'lines' in item ? <FamilyTable family={item} renderRow={renderRow} /> : renderRow(item)}
            </Fragment>
          ))}
        </div>
        {shown.length > MAX_ROWS && (
          <Placeholder>{plural(shown.length - MAX_ROWS, 'more field')}: narrow them down with the filter.</Placeholder>
        )}
        {shown.length === 0 && (
          <Placeholder>
            {zeroCount > 0 ? `Only zeros here: ${plural(zeroCount, 'field')} hidden.` : 'No field matches.'}
          </Placeholder>
        )}
        {unopened.size > 0 && (
          <div className="banner unopened-banner">
            <Info aria-hidden className="note-icon" />
            <p>
              Some links lead into archives of the game that are not open: {[...unopened].sort().join(', ')}.{' '}
              <button type="button" className="link" onClick={() => pickAndOpen()}>
                Add them…
              </button>
            </p>
          </div>
        )}
      </div>
    </>
  );
}
