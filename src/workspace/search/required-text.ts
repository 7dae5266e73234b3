/** One element of an expression: an escape, a class, a repeat count, or a single character. */
const ELEMENT =
  /\\(?:[pPu]\{[^}]*\}|k<[^>]*>|u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|\d+|[^])|\[(?:\\[^]|[^\]\\])*\]|\{\d+,?\d*\}|[^]/gu;

/** The longest text that every match of an expression contains. Groups are not looked into, so it may be empty. */
export function requiredText(expression: string): string {
  const runs: string[][] = [[]];
  let depth = 0;
  for (const [element] of expression.matchAll(ELEMENT)) {
    if (element === '(') depth++;
    if (element === ')') depth--;
    if (depth === 0 && element === '|') return '';
    const run = runs[runs.length - 1];
    const plain = /^(?:([^\\^$.*+?()[\]{}|])|\\([^\da-zA-Z]))$/u.exec(element);
    if (depth === 0 && plain) {
      run.push(plain[1] ?? plain[2]);
      continue;
    }
    if (/^[*?{]/.test(element)) run.pop();
    runs.push([]);
  }
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest)).join('');
}
