import { RummageError } from '../../bytes/errors';

/** A place in the text of a query. */
export interface QueryRange {
  start: number;
  end: number;
}

export interface Bounds {
  min: number;
  max: number;
  minInclusive: boolean;
  maxInclusive: boolean;
}

export type Wildcards = '*?' | '*' | '';

/** `key:value`, `key:<50`, or a bare word, which has no key and is looked for inside any text. */
export interface Term {
  type: 'term';
  key?: string;
  keySpan: QueryRange;
  /** `wildcards` are the signs in `text` that do not stand for themselves. */
  test: { text: string; wildcards: Wildcards } | Bounds;
}

export type Query = Term | { type: 'not'; operand: Query } | { type: 'and' | 'or'; operands: Query[] };

/** What is wrong with a query, as plain data for the query box. */
export interface Mistake extends QueryRange {
  message: string;
  /** What probably should stand in the span. */
  replacement?: string;
}

export class QueryError extends RummageError {
  constructor(readonly mistake: Mistake) {
    super('invalid', `at character ${mistake.start + 1} of the query: ${mistake.message}`);
  }
}

export function termsOf(query: Query): Term[] {
  if (query.type === 'term') return [query];
  return query.type === 'not' ? termsOf(query.operand) : query.operands.flatMap(termsOf);
}

/** Joins the terms' results, one byte for each row, into the query's result. It overwrites the terms' arrays. */
export function joinResults(
  query: Query,
  resultsOf: (term: Term, isNegated: boolean) => Uint8Array,
  isNegated = false,
): Uint8Array {
  if (query.type === 'term') return resultsOf(query, isNegated);
  if (query.type === 'not') return joinResults(query.operand, resultsOf, !isNegated).map((result) => result ^ 1);
  const [joined, ...others] = query.operands.map((operand) => joinResults(operand, resultsOf, isNegated));
  for (const other of others) {
    if (query.type === 'and') for (let row = 0; row < joined.length; row++) joined[row] &= other[row];
    else for (let row = 0; row < joined.length; row++) joined[row] |= other[row];
  }
  return joined;
}
