import { extensionOf } from '../../../model/paths';
import type { Language } from '../../../model/shapes/text';

const EXTENSIONS: Record<Language, string[]> = {
  lua: ['lua', 'lub'],
  jass: ['j', 'ai', 'vj'],
  xml: ['xml', 'html', 'htm', 'svg', 'xsd'],
  json: ['json'],
  ini: ['ini', 'cfg', 'inf'],
};

/** For the many files whose name is lost or only says `.txt`. */
const OPENINGS: [Language, RegExp][] = [
  ['xml', /^\s*<[?!a-z]/i],
  ['json', /^\s*(\[\s*)?\{\s*"/],
  ['jass', /^[ \t]*(globals[ \t]*$|(constant )?(function|native) \w+ takes )/m],
  ['lua', /^[ \t]*(local \w+ *=|(local )?function [\w.:]+ *\()/m],
  ['ini', /^\[[\w .-]+\][ \t]*\r?\n[\w .-]+=/m],
];

/** `opening` is the start of the text. */
export function syntaxOf(path: string, opening: string): Language | undefined {
  const extension = extensionOf(path);
  const named = (Object.keys(EXTENSIONS) as Language[]).find((language) => EXTENSIONS[language].includes(extension));
  return named ?? OPENINGS.find(([, pattern]) => pattern.test(opening))?.[0];
}
