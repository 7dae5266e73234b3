/** One element of an expression: the start of a group, an escape, a class, a repeat count, or a single character. */
const ELEMENT =
  /\(\?(?:<[^=!>][^>]*>|<?[^])|\\(?:[pPu]\{[^}]*\}|k<[^>]*>|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|\d+|[^])|\[(?:\\[^]|[^\]\\])*\]|\{\d+,?\d*\}|[^]/gu;

const PLAIN = /^(?:([^\\^$.*+?()[\]{}|])|\\([^\da-zA-Z]))$/u;
/** Look-arounds and groups with flags say nothing about the match's own text. */
const PLAIN_GROUP = /^\((?:\?:|\?<.*>)?$/;

/** Texts of which every match of a valid expression contains at least one. None, if no such list is found. */
export function requiredTexts(expression: string): string[] {
  return ofAlternatives(expression.match(ELEMENT) ?? []);
}

/** Takes elements up to and including the end of their group. */
function ofAlternatives(elements: string[]): string[] {
  const branches = [ofSequence(elements)];
  while (elements.shift() === '|') branches.push(ofSequence(elements));
  return branches.some((texts) => texts.length === 0) ? [] : branches.flat();
}

/** Chooses the run of text or the group in a sequence whose shortest text is the longest. */
function ofSequence(elements: string[]): string[] {
  const options: string[][] = [];
  let run = '';
  while (elements.length > 0 && elements[0] !== '|' && elements[0] !== ')') {
    const [element] = elements.splice(0, 1);
    const inner = element.startsWith('(') ? ofAlternatives(elements) : [];
    const isOptional = /^[*?{]/.test(elements[0] ?? '');
    const plain = PLAIN.exec(element);
    if (plain && !isOptional) run += plain[1] ?? plain[2];
    else {
      options.push([run], PLAIN_GROUP.test(element) && !isOptional ? inner : []);
      run = '';
    }
  }
  const shortestOf = (texts: string[]): number =>
    texts.length > 0 ? Math.min(...texts.map(({ length }) => length)) : 0;
  return [...options, [run]].reduce((best, texts) => (shortestOf(texts) > shortestOf(best) ? texts : best), []);
}
