import { parseDecimal } from '../../model/decimal';
import { type Bounds, type Query, QueryError, type QueryRange, type Term } from './query';
import { type Token, tokenize } from './tokens';

/** Keeps the parser's recursion far from the limit of the stack. */
const MAX_TOKENS = 1000;

const mistake = ({ start, end }: QueryRange, message: string): QueryError => new QueryError({ start, end, message });

/** Gives `undefined` for an empty query, which matches everything. */
export function parseQuery(typed: string): Query | undefined {
  const tokens = tokenize(typed);
  if (tokens.length === 0) return undefined;
  if (tokens.length > MAX_TOKENS) {
    throw mistake(tokens[MAX_TOKENS], `a query can have at most ${MAX_TOKENS} words and signs`);
  }
  return new Parser(typed, tokens).query();
}

/** The key and comparison before a value. In `key:(a OR b)` they hold for each value that has none of its own. */
interface Prefix {
  key: Token;
  comparison: Token;
}

/**
 * Recursive descent over this grammar:
 *
 *     or      = and { OR and }
 *     and     = operand { [AND] operand }
 *     operand = NOT operand | [key comparison] (value | range | "(" or ")")
 */
class Parser {
  private at = 0;
  private depth = 0;

  constructor(
    private readonly typed: string,
    private readonly tokens: readonly Token[],
  ) {}

  query(): Query {
    const query = this.or();
    if (this.next) throw this.unexpected(this.next);
    return query;
  }

  private get next(): Token | undefined {
    return this.tokens[this.at];
  }

  private isAt(operator: string): boolean {
    return this.next?.kind === 'operator' && this.next.text === operator;
  }

  private or(prefix?: Prefix): Query {
    const operands = [this.and(prefix)];
    while (this.isAt('OR')) {
      this.at++;
      operands.push(this.and(prefix));
    }
    return { type: 'or', operands };
  }

  private and(prefix?: Prefix): Query {
    const operands = [this.operand(prefix)];
    while (this.next && this.next.kind !== 'close' && !this.isAt('OR')) {
      if (this.isAt('AND')) this.at++;
      operands.push(this.operand(prefix));
    }
    return { type: 'and', operands };
  }

  private operand(prefix?: Prefix): Query {
    const previous = this.tokens[this.at - 1];
    const token = this.next;
    if (!token) throw mistake(previous, `a condition is missing after ${previous.text}`);
    if (token.kind === 'comparison') {
      this.comparison();
      throw mistake(token, `"${token.text}" needs a key before it. Put a value that holds it in quotes`);
    }
    this.at++;
    if (token.kind === 'value' || token.kind === 'range') return toTerm(token, prefix);
    if (token.kind === 'key') return this.operand({ key: token, comparison: this.comparison() });
    if (token.kind === 'open') return this.group(token, prefix);
    if (token.text === 'NOT') return { type: 'not', operand: this.operand(prefix) };
    throw token.kind === 'stray' ? stray(token) : this.unexpected(token);
  }

  private comparison(): Token {
    const key = this.tokens[this.at - 1]?.text ?? '';
    const token = this.tokens[this.at++];
    const { next } = this;
    if (next?.kind === 'comparison') {
      throw mistake({ ...token, end: next.end }, `"${token.text}${next.text}" is not one of : == < <= > >=`);
    }
    if (!next || next.kind === 'operator' || next.kind === 'close') {
      throw mistake(token, `a value is missing after "${key}${token.text}"`);
    }
    return token;
  }

  private group(open: Token, prefix?: Prefix): Query {
    if (this.next?.kind === 'close') throw mistake({ ...open, end: this.next.end }, 'these brackets are empty');
    this.depth++;
    const query = this.next && this.or(prefix);
    if (!query || !this.next) throw mistake(open, 'a bracket is not closed');
    this.depth--;
    this.at++;
    return query;
  }

  private unexpected(token: Token): QueryError {
    if (token.kind === 'close' && this.depth === 0) return mistake(token, 'this bracket was never opened');
    const text = this.typed.slice(token.start, token.end);
    return mistake(token, `a condition such as key:value was expected before "${text}"`);
  }
}

function stray(token: Token): QueryError {
  if (token.text === '!')
    return mistake(token, 'write NOT key:value to leave rows out, or put text with "!" in quotes');
  return mistake(token, /[[{]/.test(token.text) ? 'this range is not closed' : 'this quotation is not closed');
}

function toTerm(value: Token, prefix?: Prefix): Term {
  const literal = { text: value.text, wildcards: value.quoted ? '*' : '*?' } as const;
  if (!prefix) {
    if (value.kind === 'range') throw mistake(value, 'a range needs a key before it, as in level:[10 TO 20]');
    return { type: 'term', keySpan: value, test: literal };
  }
  const { key, comparison } = prefix;
  const sign = comparison.text.replace(/[:\s]/g, '');
  let test: Term['test'] = literal;
  if (value.kind === 'range') test = rangeBounds(value, sign);
  else if (sign === '==') test = { text: value.text, wildcards: '' };
  else if (/[<>]/.test(sign)) {
    const [limit, inclusive] = [boundOf(value, value.text), sign.endsWith('=')];
    test = sign.startsWith('<')
      ? { min: -Infinity, minInclusive: true, max: limit, maxInclusive: inclusive }
      : { min: limit, minInclusive: inclusive, max: Infinity, maxInclusive: true };
  }
  return { type: 'term', key: key.text, keySpan: key, test };
}

function rangeBounds(token: Token, sign: string): Bounds {
  const [, open, from, to, close] = /^(.)\s*(\S+)\s+to\s+(\S+?)\s*(.)$/i.exec(token.text) ?? [];
  if (!open || /[<>]/.test(sign)) throw mistake(token, 'a range is written as key:[10 TO 20]');
  const [min, max] = [from === '*' ? -Infinity : boundOf(token, from), to === '*' ? Infinity : boundOf(token, to)];
  if (min > max) throw mistake(token, 'the smaller number of a range comes first');
  return { min, max, minInclusive: open === '[', maxInclusive: close === ']' };
}

function boundOf(token: Token, text: string): number {
  const number = parseDecimal(text);
  if (number === undefined) throw mistake(token, `a number such as 12.5 was expected, not "${text}"`);
  return number;
}
