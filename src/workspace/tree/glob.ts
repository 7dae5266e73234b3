import { foldPath } from '../../model/paths';

export interface Glob {
  /** Takes a folded path. */
  test(path: string): boolean;
  /** Text that every match contains, to narrow a search with. */
  literal: string;
}

export const isGlob = (text: string): boolean => /[*?]/.test(text);

/** No path holds a zero. */
const BEFORE_SLASH = '\0';
// oxlint-disable-next-line no-control-regex -- see above
const SPECIAL = /[?\0]|\[[^\]]+\]|\{[^{}]*,[^{}]*\}/g;
const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/**
 * A pattern for whole paths, in any case and with either slash. As in other archive tools, `*` crosses folders.
 * Glob libraries backtrack, and read the brackets in `(4)Map.w3m` as syntax; here each piece is matched just once.
 */
export function compileGlob(pattern: string): Glob {
  // `a/**/b` allows no folder at all, so the slash before the stars is only looked at, and left for the next piece.
  const [first, ...rest] = `/${foldPath(pattern)}`.replace(/(?:\/\*\*)+(?=\/)/g, `${BEFORE_SLASH}*`).split(/\*+/);
  const last = rest.pop();
  const middle = rest.map((piece, index) => `(?=(.*?${pieceSource(piece)}))(?:\\${index + 1})`).join('');
  const expression = new RegExp(
    `^${pieceSource(first)}${middle}${last === undefined ? '' : `.*${pieceSource(last)}`}$`,
    's',
  );
  const literals = foldPath(pattern)
    .replace(SPECIAL, '*')
    .split(/\*+\/?/);
  return {
    test: (path) => expression.test(`/${path}`),
    literal: literals.reduce((longest, piece) => (piece.length > longest.length ? piece : longest)),
  };
}

function pieceSource(piece: string): string {
  const specials = piece.match(SPECIAL) ?? [];
  return piece
    .split(SPECIAL)
    .map((literal, index) => escapeRegExp(literal) + (index < specials.length ? specialSource(specials[index]) : ''))
    .join('');
}

/** Names do contain brackets and braces, so each also matches itself. */
function specialSource(special: string): string {
  if (special === '?') return '.';
  if (special === BEFORE_SLASH) return '(?=/)';
  const inner = special.slice(1, -1);
  if (special[0] === '{') return `(?:${[...inner.split(','), special].map(escapeRegExp).join('|')})`;
  const members = inner
    .replace(/^[!^]/, '')
    .replace(/(.)-(.)|./gs, (member, from?: string, to?: string) =>
      from && to && from <= to
        ? `${escapeRegExp(from)}-${escapeRegExp(to)}`
        : escapeRegExp(member).replaceAll('-', '\\-'),
    );
  return `(?:${escapeRegExp(special)}|[${/^[!^]/.test(inner) ? '^' : ''}${members}])`;
}
