import type { Row } from './harness';
import { labelOf } from './peers/names';

/** What users do most comes first. */
const LEADING_SUITES = ['open', 'decode', 'export', 'exports', 'command', 'pack'];
const FIGURES = '## Figures\n';
const MISSED = '**missed**';

export function inSuiteOrder(names: Iterable<string>): string[] {
  const all = new Set(names);
  return [...new Set([...LEADING_SUITES.filter((name) => all.has(name)), ...[...all].sort()])];
}

const amount = (figure: number, unit = 'ms'): string => `${Math.round(figure).toLocaleString('en')} ${unit}`;

function tableRow({ job, ours, unit, against, target }: Row): string {
  const ratio = against ? against.time / ours : 0;
  let verdict = '';
  if (target) {
    const [goal, isMet] =
      'ratio' in target
        ? [`${Number(target.ratio.toFixed(2))}x`, ratio >= target.ratio]
        : [amount(target.budget, unit), ours <= target.budget];
    verdict = `${goal}: ${isMet ? 'met' : MISSED}`;
  }
  const other = against
    ? [`${labelOf(against.name)}: ${amount(against.time, unit)}`, `${ratio.toFixed(2)}x`]
    : ['', ''];
  return `| ${[job, amount(ours, unit), ...other, verdict].join(' | ')} |`;
}

/** `setting` names the machine and the number of runs. */
export const sectionOf = (suite: string, rows: readonly Row[], setting: string): string =>
  [
    `### ${suite}\n`,
    `${setting}\n`,
    '| Job | Rummage | Against | Speed ratio | Target |',
    '|---|--:|--:|--:|---|',
    ...rows.map(tableRow),
    '',
  ].join('\n');

/** A line of a table, as it is published. `against` is without its time. */
export type Figure = Record<'job' | 'ours' | 'against' | 'ratio' | 'target', string>;

export const figuresIn = (tables: string): Figure[] =>
  tables
    .split('\n')
    .map((line) => line.slice(2, -2).split(' | '))
    .filter((cells) => cells.length === 5 && /^-?\d/.test(cells[1]))
    .map(([job, ours, against, ratio, target]) => ({
      job,
      ours,
      against: against.replace(/: [^:]*$/, ''),
      ratio,
      target,
    }));

/** The page with the sections of these suites replaced, those of `known` suites kept, and a line for each missed target. */
export function withFigures(page: string, fresh: ReadonlyMap<string, string>, known: readonly string[]): string {
  const start = page.indexOf(FIGURES);
  if (start < 0) throw new Error(`The page has no heading "${FIGURES.trim()}"`);
  const kept = page
    .slice(start)
    .split(/^(?=### )/m)
    .map((section): [string, string] => [section.slice(4, section.indexOf('\n')), `${section.trim()}\n`]);
  const sections = new Map([...kept.filter(([name]) => known.includes(name)), ...fresh]);
  const names = inSuiteOrder(sections.keys());
  const missed = names.flatMap((name) =>
    figuresIn(sections.get(name) as string)
      .filter(({ target }) => target.includes(MISSED))
      .map(({ job, ours, against, ratio, target }) => {
        const figure = against ? `${ratio} against ${against}` : ours;
        return `- ${job} (\`${name}\`): ${figure}; the target is ${target.split(':')[0]}.`;
      }),
  );
  return [
    page.slice(0, start) + FIGURES,
    'The benchmark writes this section. Each heading after the first is the name of a suite.\n',
    `### Missed targets\n\n${missed.join('\n') || 'None.'}\n`,
    ...names.map((name) => sections.get(name)),
  ].join('\n');
}
