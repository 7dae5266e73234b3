import { parseDecimal } from './decimal';
import { extensionOf } from './paths';
import type { KeyedKind } from './records';

/** A field of a record, as its template describes it. */
export interface TemplateField extends KeyedKind {
  /** The heading that it stands under, with those around that. Empty for none. */
  group: string;
  description?: string;
  /** What a new record gets. It is not what the game takes where the field is absent. */
  defaultText?: string;
  /** Set where the value is always `defaultText`. */
  isFixed?: boolean;
  /** The values that it may have. */
  choices?: string[];
  /** For a path: the extensions that it may have, without the dot. */
  extensions?: string[];
}

/** By folded key, in the order in which an editor shows them. */
export type Template = ReadonlyMap<string, TemplateField>;

/** The games' editors store a picklist that was never touched as all its choices. */
export const isUnchosen = ({ choices = [] }: TemplateField, value: string): boolean =>
  choices.length > 1 && value.split(/[;,]/).filter((item) => choices.includes(item.trim())).length > 1;

/** What a template has against one value of a field, if anything. */
export function valueFault(field: TemplateField, value: string | number): string | undefined {
  const { choices, extensions, isFixed, defaultText } = field;
  const text = `${value}`.trim();
  if (text === '') return undefined;
  const is = (allowed: string): boolean =>
    typeof value === 'number' ? parseDecimal(allowed) === value : allowed === text;
  if (choices && !choices.some(is) && !isUnchosen(field, text)) return `"${text}" is not one of ${choices.join(', ')}`;
  if (isFixed && defaultText && !is(defaultText)) return `it is "${text}", where the template has "${defaultText}"`;
  if (extensions && !extensions.includes(extensionOf(text))) return `"${text}" is no .${extensions.join(' or .')} file`;
  return undefined;
}
