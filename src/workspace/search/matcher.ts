import { asTyped, inAnyCase, narrowEncodings, needlesFor, UTF16 } from './encodings';
import { expressionMatcher } from './expressions';
import { mentionMatcher } from './mentions';
import { hexNeedle, Scanner } from './needles';
import type { ByteMatcher, Pattern } from './pattern';

/** `codePage` is searched on top of the encodings that always are. */
export async function compileMatcher(pattern: Pattern, codePage: string): Promise<ByteMatcher> {
  const { kind, text, matchCase } = pattern;
  if (kind === 'regex') return expressionMatcher(pattern, codePage);
  if (kind === 'mention') return mentionMatcher(text, codePage);
  if (kind === 'hex') return new Scanner([hexNeedle(text)]).over;
  const encodings = [...narrowEncodings(codePage), UTF16];
  return new Scanner(await needlesFor(text, encodings, matchCase ? asTyped : inAnyCase)).over;
}
