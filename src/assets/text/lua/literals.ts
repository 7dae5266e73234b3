import type { Constant } from './chunk';

const KEYWORDS = new Set(
  'and break do else elseif end false for function if in local nil not or repeat return then true until while'.split(
    ' ',
  ),
);

export const isName = (value: unknown): value is string =>
  typeof value === 'string' && /^[A-Za-z_]\w*$/.test(value) && !KEYWORDS.has(value);

// oxlint-disable-next-line no-control-regex
const NEEDS_ESCAPE = /[\x00-\x1f"\\\x7f]/g;
const ESCAPES: Record<string, string | undefined> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

const escaped = (character: string): string =>
  ESCAPES[character] ?? `\\${`${character.charCodeAt(0)}`.padStart(3, '0')}`;

/** A constant as source. Bytes above ASCII stay as they are, since the game expects its code page. */
export function literalOf(value: Constant): string {
  if (typeof value === 'string') return `"${value.replace(NEEDS_ESCAPE, escaped)}"`;
  if (Object.is(value, -0)) return '-0';
  if (Number.isNaN(value)) return '(0 / 0)';
  return `${value ?? 'nil'}`.replace('Infinity', '1e999');
}
