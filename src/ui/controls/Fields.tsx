import type { ReactElement, ReactNode } from 'react';
import { CODE_PAGES } from '../../codecs/text';
import type { Setting } from '../../model/asset';

export const CODE_PAGE_CHOICES = Object.entries(CODE_PAGES).map(([value, label]) => ({ value, label }));

export function Choice<Value extends string>(props: {
  label: string;
  value: Value;
  choices: readonly { value: Value; label: string }[];
  onChange(value: Value): void;
}): ReactElement {
  return (
    <label className="field">
      {props.label}
      <select value={props.value} onChange={({ target }) => props.onChange(target.value as Value)}>
        {props.choices.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Switch(props: { label: string; checked: boolean; onChange(checked: boolean): void }): ReactElement {
  return (
    <label className="field">
      <input type="checkbox" checked={props.checked} onChange={({ target }) => props.onChange(target.checked)} />
      {props.label}
    </label>
  );
}

/** A decoder's settings, for a viewer's toolbar. */
export function SettingFields(props: {
  settings: readonly Setting[];
  onSetting(id: string, value: string): void;
}): ReactNode {
  return props.settings.map(({ id, ...setting }) => (
    <Choice key={id} {...setting} onChange={(value) => props.onSetting(id, value)} />
  ));
}
