import { type ReactElement, useState } from 'react';
import { parseDecimal } from '../../../model/decimal';
import { valuesText } from '../../../model/field-text';
import type { Field } from '../../../model/records';

/** The longest arrays in real records have 200 values. */
const MAX_COUNT = 1000;
/** Fewer than a double has, so that 0.1 + 0.2 is 0.3. */
const DIGITS = 12;

/** Whole numbers are rounded one by one, so that a step of 1.5 gives 2, 4, 5, 7. */
function series(start: number, step: number, count: number, isWhole: boolean): number[] {
  const values = Array.from({ length: count }, (_, index) => Number((start + step * index).toPrecision(DIGITS)));
  return isWhole ? values.map(Math.round) : values;
}

/** Writes an array into the editor from its first value, a step and a length, as soon as all three are there. */
export function ArrayFill({ field, onFill }: { field: Field; onFill(text: string): void }): ReactElement {
  const [typed, setTyped] = useState({
    Start: valuesText(field).split(';')[0],
    Step: '',
    Count: `${field.values.length || ''}`,
  });
  const change = (next: typeof typed): void => {
    setTyped(next);
    const [start, step, count = 0] = Object.values(next).map((text) => parseDecimal(text));
    if (start === undefined || step === undefined || !Number.isInteger(count) || count < 1 || count > MAX_COUNT) return;
    onFill(series(start, step, count, field.type === 'int').join(';'));
  };
  return (
    <div className="array-fill">
      <span className="muted">Fill</span>
      {Object.entries(typed).map(([label, value]) => (
        <label key={label} className="field">
          {label}
          <input
            type="number"
            {...(label === 'Count' ? { min: 1, max: MAX_COUNT } : { step: 'any' })}
            value={value}
            onChange={({ target }) => change({ ...typed, [label]: target.value })}
          />
        </label>
      ))}
    </div>
  );
}
