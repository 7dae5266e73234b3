import { quoteIfNeeded, tokenize } from './tokens';

/** `query`, limited to the rows that have exactly this value. */
export function narrowed(query: string, key: string, value: string | number): string {
  const condition = `${quoteIfNeeded(key)}${`${value}`.includes('*') ? '==' : ':'}${quoteIfNeeded(`${value}`)}`;
  const tokens = tokenize(query);
  if (tokens.length === 0) return condition;
  const hasOr = tokens.some(({ kind, text }) => kind === 'operator' && text === 'OR');
  return `${hasOr ? `(${query})` : query} AND ${condition}`;
}
