import type { Job } from '../../model/job';
import { plainText } from '../../model/record-rules';
import type { Pool } from '../pool';
import { heldRecordsOf } from '../records/held-records';
import { sweepFirstStrings } from '../records/record-strings';
import type { Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import { tagsOf } from './tags';

/** A record's name, with all that it was made from. */
interface KeptLabel {
  label?: string;
  /** The record's edited content, if it has one. */
  content: unknown;
  /** The tags that were looked up, and the text of each. */
  lookups: [tag: string, markup: string | undefined][];
  /** The `textsKey` under which the lookups are known to hold. */
  texts: object;
}

/** By entry. An edit makes a new catalog, and only the records that it concerns are named again. */
const keptLabels = new WeakMap<Layer, { codePage: string; original: object; labels: (KeptLabel | undefined)[] }>();
const lastTexts = new WeakMap<Stack, unknown[]>();

function keptLabelsOf(layer: Layer): (KeptLabel | undefined)[] {
  const { codePage, original } = layer;
  let kept = keptLabels.get(layer);
  if (kept?.codePage !== codePage || kept.original !== original) {
    kept = { codePage, original, labels: Array(original.entries.count).fill(undefined) };
    keptLabels.set(layer, kept);
  }
  return kept.labels;
}

/** The same object for as long as the stack's texts are the same. */
function textsKey(stack: Stack, parts: unknown[]): object {
  const last = lastTexts.get(stack);
  if (last?.length === parts.length && last.every((part, index) => part === parts[index])) return last;
  lastTexts.set(stack, parts);
  return parts;
}

/** Gives the records their names in the game, as `catalog.labels`. It returns at once without texts, or when done. */
export async function labelRecords(stack: Stack, pool: Pool, job: Job): Promise<void> {
  const { catalog } = stack;
  const rules = stack.game.recordRules;
  if (!rules || catalog.labels) return;
  const tags = tagsOf(stack, rules);
  const { files } = heldRecordsOf(catalog);
  if (tags.isEmpty || files.length === 0) return;
  const texts = textsKey(stack, [
    tags.language,
    ...catalog.layers.flatMap((layer) => (tags.comeFrom(layer) ? layer.archive : [])),
  ]);
  const contents = catalog.layers.map(({ edits }) => new Map(edits.byEntry));
  const kept = catalog.layers.map((layer) => (layer.original.records ? keptLabelsOf(layer) : []));
  const contentOf = (file: number): unknown => contents[catalog.layerIndexOf(file)].get(catalog.entryOf(file))?.content;
  await tags.load(pool);

  const labels = new Map<number, string>();
  const unnamed = files.filter((file) => {
    const known = kept[catalog.layerIndexOf(file)][catalog.entryOf(file)];
    if (!known || known.content !== contentOf(file)) return true;
    if (known.texts !== texts && known.lookups.some(([tag, markup]) => tags.markupOf(tag) !== markup)) return true;
    known.texts = texts;
    if (known.label) labels.set(file, known.label);
    return false;
  });
  const labelAll = sweepFirstStrings(catalog, rules.nameKeys, (file, valueOf) => {
    const lookups: KeptLabel['lookups'] = [];
    const name = rules.nameOf(valueOf, (tag) => {
      const markup = tags.markupOf(tag);
      lookups.push([tag, markup]);
      return markup;
    });
    const label = name && plainText(rules.render(name)).replaceAll('\n', ' ').trim();
    kept[catalog.layerIndexOf(file)][catalog.entryOf(file)] = { label, content: contentOf(file), lookups, texts };
    if (label) labels.set(file, label);
  });
  await labelAll(pool, job, unnamed);
  stack.setLabels(catalog, labels);
}
