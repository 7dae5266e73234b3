import type { QueryRange } from './query';
import { type Token, tokenize } from './tokens';

/** The word that is being typed: a value of `key`, or else a key. */
export interface Word extends QueryRange {
  text: string;
  key?: string;
  /** What has to follow its completion. */
  suffix: string;
}

/** Gives `undefined` where there is nothing to suggest. */
export function wordAt(typed: string, caret: number): Word | undefined {
  const all = tokenize(typed);
  const openQuote = all.findIndex(({ kind, text, start }) => kind === 'stray' && text === '"' && start < caret);
  const index = openQuote >= 0 ? openQuote : all.findLastIndex(({ start }) => start < caret);
  const token = all[index];
  let word = { start: caret, end: caret, text: '' };
  let before = index;
  if (openQuote >= 0) [word, before] = [{ ...token, end: caret, text: typed.slice(token.end, caret) }, index - 1];
  else if (token?.end >= caret && (token.kind === 'value' || token.kind === 'key')) [word, before] = [token, index - 1];

  const { start, end, text } = word;
  const isKey = word === token && token.kind === 'key';
  const sign = all[before]?.kind === 'comparison' ? before : isKey ? undefined : signOfGroup(all.slice(0, before + 1));
  if (sign !== undefined) {
    const isAfterValue = text === '' && openQuote < 0 && ['value', 'range', 'close'].includes(all[before].kind);
    if (isAfterValue || /[<>]/.test(all[sign].text)) return undefined;
    return { start, end, text, key: all[sign - 1]?.text ?? '', suffix: '' };
  }
  return text === '' ? undefined : { start, end, text, suffix: isKey ? '' : ':' };
}

/** Where the `:` of a `key:(a OR b` stands whose bracket is still open after `tokens`. */
function signOfGroup(tokens: readonly Token[]): number | undefined {
  const signs: (number | undefined)[] = [];
  for (const [index, { kind }] of tokens.entries()) {
    if (kind === 'open') signs.push(tokens[index - 1]?.kind === 'comparison' ? index - 1 : signs.at(-1));
    else if (kind === 'close') signs.pop();
  }
  return signs.at(-1);
}
