import { SyntaxError as LiqeSyntaxError, type ParserAst, parse, type TagToken } from 'liqe';
import { parseNumber } from './matching';
import { type Bounds, type Query, QueryError, type QueryRange, type Term } from './query';
import { type Token, tokenize } from './tokens';

/** The parser's time and stack grow with a query, and people's queries are far shorter. */
const MAX_TOKENS = 1000;

const mistake = ({ start, end }: QueryRange, message: string): QueryError => new QueryError({ start, end, message });

/** Gives `undefined` for an empty query, which matches everything. */
export function parseQuery(typed: string): Query | undefined {
  const tokens = tokenize(typed);
  if (tokens.length === 0) return undefined;
  if (tokens.length > MAX_TOKENS) {
    throw mistake(tokens[MAX_TOKENS], `a query can have at most ${MAX_TOKENS} words and signs`);
  }
  const { spelled, tokenAt } = respell(tokens);
  try {
    return toQuery(parse(spelled), tokenAt);
  } catch (error) {
    if (error instanceof QueryError) throw error;
    throw error instanceof LiqeSyntaxError ? unexpected(tokenAt[error.offset], typed) : unfinished(tokens);
  }
}

/**
 * liqe's grammar has no slashes in bare words, no open ranges and no `key:(a OR b)`, and is ambiguous around brackets
 * that follow each other. So it is given each word as an empty quotation and every AND spelled out,
 * and `tokenAt` leads from its positions back to what was typed.
 */
function respell(tokens: readonly Token[]): { spelled: string; tokenAt: Token[] } {
  let spelled = '';
  const tokenAt: Token[] = [];
  const emit = (text: string, token: Token): void => {
    spelled += text;
    tokenAt.push(...Array<Token>(text.length).fill(token));
  };
  /** For each open bracket, the key and comparison that its bare values get. */
  const prefixes: Token[][] = [];

  for (const [index, token] of tokens.entries()) {
    const [previous, next] = [tokens[index - 1], tokens[index + 1]];
    const { kind, text } = token;
    const startsTerm = kind === 'key' || kind === 'open' || kind === 'value' || kind === 'range' || text === 'NOT';
    if (startsTerm && ['value', 'range', 'close'].includes(previous?.kind)) emit(' AND ', token);

    if (kind === 'comparison' && next?.kind === 'comparison') {
      throw mistake({ ...token, end: next.end }, `"${text}${next.text}" is not one of : == < <= > >=`);
    }
    if (kind === 'comparison' && !['value', 'range', 'open', 'stray'].includes(next?.kind)) {
      throw mistake(token, `a value is missing after "${previous?.text ?? ''}${text}"`);
    }
    if (kind === 'comparison' && previous?.kind !== 'key') {
      throw mistake(token, `"${text}" needs a key before it. Put a value that holds it in quotes`);
    }
    if (kind === 'value' || kind === 'range') {
      const prefix = previous?.kind === 'comparison' ? tokens.slice(index - 2, index) : prefixes.at(-1);
      if (prefix?.length) {
        emit('""', prefix[0]);
        emit(':', prefix[1]);
      }
      emit('""', token);
    } else if (kind === 'open') {
      prefixes.push(previous?.kind === 'comparison' ? tokens.slice(index - 2, index) : (prefixes.at(-1) ?? []));
      emit('(', token);
    } else if (kind === 'close') {
      if (previous?.kind === 'open') throw mistake({ ...token, start: previous.start }, 'these brackets are empty');
      if (!prefixes.pop()) throw mistake(token, 'this bracket was never opened');
      emit(')', token);
    } else if (kind === 'operator') emit(text === 'NOT' ? 'NOT ' : ` ${text} `, token);
    else if (kind === 'stray') throw stray(token);
  }
  return { spelled, tokenAt };
}

function stray(token: Token): QueryError {
  if (token.text === '!')
    return mistake(token, 'write NOT key:value to leave rows out, or put text with "!" in quotes');
  return mistake(token, /[[{]/.test(token.text) ? 'this range is not closed' : 'this quotation is not closed');
}

function unexpected(token: Token, typed: string): QueryError {
  const text = typed.slice(token.start, token.end);
  return mistake(token, `a condition such as key:value was expected before "${text}"`);
}

function unfinished(tokens: readonly Token[]): QueryError {
  const last = tokens[tokens.length - 1];
  if (last.kind === 'operator') return mistake(last, `a condition is missing after ${last.text}`);
  return mistake(tokens.findLast(({ kind }) => kind === 'open') ?? last, 'a bracket is not closed');
}

function toQuery(node: ParserAst, tokenAt: readonly Token[]): Query {
  if (node.type === 'Tag') return toTerm(node, tokenAt);
  if (node.type === 'UnaryOperator') return { type: 'not', operand: toQuery(node.operand, tokenAt) };
  if (node.type === 'ParenthesizedExpression') return toQuery(node.expression, tokenAt);

  // liqe joins strictly from left to right, but AND binds more tightly than OR.
  const alternatives: Query[][] = [[]];
  let rest: ParserAst = node;
  for (; rest.type === 'LogicalExpression'; rest = rest.left) {
    alternatives[0].unshift(toQuery(rest.right, tokenAt));
    if (rest.operator.operator === 'OR') alternatives.unshift([]);
  }
  alternatives[0].unshift(toQuery(rest, tokenAt));
  return { type: 'or', operands: alternatives.map((operands) => ({ type: 'and', operands })) };
}

function toTerm({ field, operator, expression }: TagToken, tokenAt: readonly Token[]): Term {
  const value = tokenAt[expression.location.start];
  const literal = { text: value.text, wildcards: value.quoted ? '*' : '*?' } as const;
  if (field.type === 'ImplicitField') {
    if (value.kind === 'range') throw mistake(value, 'a range needs a key before it, as in level:[10 TO 20]');
    return { type: 'term', keySpan: value, test: literal };
  }
  const key = tokenAt[field.location.start];
  const sign = tokenAt[operator.location.start].text.replace(/[:\s]/g, '');
  let test: Term['test'] = literal;
  if (value.kind === 'range') test = rangeBounds(value, sign);
  else if (sign === '==') test = { text: value.text, wildcards: '' };
  else if (/[<>]/.test(sign)) {
    const [limit, inclusive] = [numberIn(value, value.text), sign.endsWith('=')];
    test = sign.startsWith('<')
      ? { min: -Infinity, minInclusive: true, max: limit, maxInclusive: inclusive }
      : { min: limit, minInclusive: inclusive, max: Infinity, maxInclusive: true };
  }
  return { type: 'term', key: key.text, keySpan: key, test };
}

function rangeBounds(token: Token, sign: string): Bounds {
  const [, open, from, to, close] = /^(.)\s*(\S+)\s+to\s+(\S+?)\s*(.)$/i.exec(token.text) ?? [];
  if (!open || /[<>]/.test(sign)) throw mistake(token, 'a range is written as key:[10 TO 20]');
  const [min, max] = [from === '*' ? -Infinity : numberIn(token, from), to === '*' ? Infinity : numberIn(token, to)];
  if (min > max) throw mistake(token, 'the smaller number of a range comes first');
  return { min, max, minInclusive: open === '[', maxInclusive: close === ']' };
}

function numberIn(token: Token, text: string): number {
  const number = parseNumber(text);
  if (number === undefined) throw mistake(token, `a number such as 12.5 was expected, not "${text}"`);
  return number;
}
