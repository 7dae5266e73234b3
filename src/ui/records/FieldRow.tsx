import { memo, type ReactElement, type ReactNode, useState } from 'react';
import { type Field, shortestFloat } from '../../model/records';
import { formatCount } from '../../model/wording';
import { navigate } from '../state/navigation';
import { useStore } from '../state/store';
import { Sparkline } from '../tables/Sparkline';
import { isZero, type Meanings, valueTexts } from './fields';
import { StringValue } from './StringValue';

/** The longest arrays in real records have 200 values, but the format allows 65,535. */
const VALUES_AT_ONCE = 250;

const scrollIntoView = (row: HTMLElement | null): void => row?.scrollIntoView({ block: 'center' });

/** Makes Back return to this field. */
function rememberField(field: string): void {
  const { place } = useStore.getState();
  if (place) navigate({ ...place, tab: 'record', focus: { field } }, { replace: true });
}

interface Props {
  field: Field;
  /** For a field of strings. */
  meanings?: Meanings;
}

export const FieldRow = memo(function FieldRow({ isFocused, ...props }: Props & { isFocused: boolean }): ReactElement {
  const { field } = props;
  const { key, type, values } = field;
  return (
    <div
      role="row"
      ref={isFocused ? scrollIntoView : undefined}
      className={isZero(field) ? 'muted' : undefined}
      aria-current={isFocused || undefined}
    >
      <div role="rowheader">{key}</div>
      <div role="cell" className="field-type">
        {values.length === 1 ? type : `${type}[${values.length}]`}
      </div>
      <div role="cell" className="field-values">
        {values.length === 1 ? <Value {...props} text={valueTexts(field)[0]} /> : <ValueList {...props} />}
      </div>
    </div>
  );
});

const Value = ({ field, meanings, text }: Props & { text: string }): ReactNode =>
  field.type === 'string' ? (
    <StringValue value={text} meaning={meanings?.get(text)} onFollow={() => rememberField(field.key)} />
  ) : (
    text
  );

/** Numbered from 1, as levels and difficulties are. */
function ValueList({ field, meanings }: Props): ReactElement {
  const [limit, setLimit] = useState(VALUES_AT_ONCE);
  const texts = valueTexts(field);
  return (
    <>
      {(field.type === 'int' || field.type === 'float') && (
        <Sparkline values={field.type === 'float' ? field.values.map(shortestFloat) : field.values} />
      )}
      <ol className={field.type === 'string' ? 'string-list' : 'number-list'}>
        {texts.slice(0, limit).map((text, index) => (
          <li key={index}>
            <Value field={field} meanings={meanings} text={text} />
          </li>
        ))}
      </ol>
      {texts.length > limit && (
        <button type="button" className="link" onClick={() => setLimit(limit * 4)}>
          {formatCount(texts.length - limit)} more
        </button>
      )}
    </>
  );
}
