import type { Fact } from '../model/archive';
import type { Layer } from '../workspace/stack/layer';

/** What an archive is: the facts that every format has, and then its own. */
export function factsOf({ input, archive, edits, size }: Layer): Fact[] {
  const common: Fact[] = [
    { label: 'File', text: [...(input.inside ?? []), input.path].join(' › ') },
    { label: 'Format', text: archive.kind },
    { label: 'Size', number: size, unit: 'bytes' },
    { label: 'Entries', number: archive.entries.count - edits.removedCount, unit: 'count' },
  ];
  return [...common, ...archive.describe().filter(({ label }) => !common.some((fact) => fact.label === label))];
}
