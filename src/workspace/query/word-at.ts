import type { Span } from './query';
import { tokenize } from './tokens';

/** The word that is being typed: a value of `key`, or else a key. */
export interface Word extends Span {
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
  if (all[before]?.kind === 'comparison') {
    return /[<>]/.test(all[before].text)
      ? undefined
      : { start, end, text, key: all[before - 1]?.text ?? '', suffix: '' };
  }
  return text === '' ? undefined : { start, end, text, suffix: token.kind === 'key' ? '' : ':' };
}
