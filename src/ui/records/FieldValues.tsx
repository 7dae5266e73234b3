import { type ReactElement, type ReactNode, useState } from 'react';
import { type Field, shortestFloat } from '../../model/records';
import { formatCount } from '../../model/wording';
import { type Meanings, valueTexts } from './values/fields';
import { Sparkline } from './values/Sparkline';
import { StringValue } from './values/StringValue';

/** The longest arrays in real records have 200 values, but the format allows 65,535. */
const VALUES_AT_ONCE = 250;

interface Props {
  field: Field;
  meanings?: Meanings;
  onFollow(): void;
}

export const FieldValues = (props: Props): ReactElement =>
  props.field.values.length === 1 ? <Value {...props} text={valueTexts(props.field)[0]} /> : <ValueList {...props} />;

const Value = ({ field, meanings, onFollow, text }: Props & { text: string }): ReactNode =>
  field.type === 'string' ? <StringValue value={text} meaning={meanings?.get(text)} onFollow={onFollow} /> : text;

/** Numbered from 1, as levels and difficulties are. */
function ValueList(props: Props): ReactElement {
  const { field } = props;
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
            <Value {...props} text={text} />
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
