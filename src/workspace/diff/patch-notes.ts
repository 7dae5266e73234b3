import { plural } from '../../model/wording';
import { asMarkdown } from '../sheets/markup';
import type { Catalog } from '../stack/catalog';
import { CHANGE_KINDS, type Change, type ChangeKind, type Comparison, mapBoth, summarize } from './change';
import { type Difference, differencesToRead, oldAndNewText, placeText } from './differences';
import type { ExplainedChange } from './explain';

const HEADINGS: Record<ChangeKind, string> = {
  changed: 'Changed',
  added: 'Added',
  removed: 'Removed',
  moved: 'Moved',
  unreadable: 'Could not be compared',
};

export const inNoteOrder = (changes: readonly Change[]): Change[] =>
  CHANGE_KINDS.flatMap((kind) => changes.filter((change) => change.kind === kind));

const nameOf = ({ layers }: Catalog): string =>
  layers.length === 1 ? layers[0].name : `${layers.at(-1)?.name} over ${plural(layers.length - 1, 'other archive')}`;

function titleOf({ path, variant, label, movedFrom }: Change): string {
  const paths = [movedFrom === undefined ? '' : `${movedFrom} → `, path, variant ? ` [${variant}]` : ''].join('');
  return asMarkdown(label ? `${label} (${paths})` : paths);
}

/** The elements of one array share a line. */
function bulletsOf(differences: readonly Difference[]): string[] {
  const bullets: string[] = [];
  differences.forEach((difference, index) => {
    const { position, field } = difference;
    const values = position ? `#${position} ${oldAndNewText(difference)}` : oldAndNewText(difference);
    if (position && differences[index - 1]?.field === field) bullets[bullets.length - 1] += `; ${values}`;
    else bullets.push(`${placeText({ ...difference, position: undefined })}: ${values}`);
  });
  return bullets;
}

/** Markdown, from changes that come `inNoteOrder`. */
export async function* patchNotes(
  comparison: Comparison,
  changes: AsyncIterable<ExplainedChange>,
): AsyncGenerator<string> {
  const { before, after } = mapBoth(comparison.catalogs, (catalog) => asMarkdown(nameOf(catalog)));
  yield `# Changes ${before === after ? '' : `from ${before} `}to ${after}\n\n${asMarkdown(summarize(comparison))}.\n`;
  let section: ChangeKind | undefined;
  for await (const change of changes) {
    if (change.kind !== section) yield `\n## ${HEADINGS[change.kind]}\n\n`;
    section = change.kind;
    const bullets = [...bulletsOf(differencesToRead(change)), ...(change.error ? [change.error] : [])];
    yield `- ${titleOf(change)}\n${bullets.map((bullet) => `  - ${asMarkdown(bullet)}\n`).join('')}`;
  }
}
