import type { QueryRange } from './query';

export interface Token extends QueryRange {
  kind: 'key' | 'comparison' | 'value' | 'range' | 'operator' | 'open' | 'close' | 'stray';
  /** Without quotes; an operator in capitals. */
  text: string;
  quoted: boolean;
}

const PIECES: [Token['kind'], RegExp][] = [
  ['value', /"(?:\\"(?=[^"]*")|[^"])*"|“[^”]*”|'[^']*'/y],
  ['comparison', /:\s*[<>]=?|:=?|[<>]=?|==?/y],
  ['range', /[[{][^\]}]*[\]}]/y],
  ['open', /\(/y],
  ['close', /\)/y],
  ['value', /[^\s():<>="“'[{!][^\s():<>="!]*/y],
  ['stray', /\S/y],
];
const OPERATORS = new Map([
  ['and', 'AND'],
  ['&&', 'AND'],
  ['or', 'OR'],
  ['||', 'OR'],
  ['not', 'NOT'],
]);

/** Splits what was typed into words and signs. It never fails, so that a half-typed query can be completed. */
export function tokenize(typed: string): Token[] {
  const tokens: Token[] = [];
  for (let start = 0; start < typed.length;) {
    const previous = tokens.at(-1);
    const token = /\s/.test(typed[start]) ? undefined : readToken(typed, start, previous);
    if (token?.kind === 'comparison' && previous?.kind === 'value' && tokens.at(-2)?.kind !== 'comparison') {
      previous.kind = 'key';
    }
    if (token) tokens.push(token);
    start = token?.end ?? start + 1;
  }
  return tokens;
}

function readToken(typed: string, start: number, previous: Token | undefined): Token | undefined {
  const isValue = previous?.kind === 'comparison';
  if (!isValue && /^-[^\s\d.]/.test(typed.slice(start, start + 2))) {
    return { kind: 'operator', text: 'NOT', quoted: false, start, end: start + 1 };
  }
  for (const [kind, pattern] of PIECES) {
    pattern.lastIndex = start;
    const text = pattern.exec(typed)?.[0];
    if (text === undefined) continue;
    const end = start + text.length;
    if (kind === 'value' && /^["“']/.test(text)) {
      return { kind, text: text.slice(1, -1).replaceAll('\\"', '"'), quoted: true, start, end };
    }
    const isWord = (isValue && previous.end === start) || typed[end] === ':';
    const operator = isWord ? undefined : OPERATORS.get(text.toLowerCase());
    return { kind: operator ? 'operator' : kind, text: operator ?? text, quoted: false, start, end };
  }
  return undefined;
}

/** A key or value as it has to be typed. */
export function quoteIfNeeded(text: string): string {
  const [token] = tokenize(text);
  const isPlain = token?.kind === 'value' && token.text === text;
  return isPlain && !text.includes('?') ? text : `"${text.replaceAll('"', '\\"')}"`;
}
