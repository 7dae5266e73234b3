import { invalid } from '../../bytes/errors';
import type { AssetContext, Setting } from '../../model/asset';

/** A setting with the user's choice, or else `usual`. `choices` gives each value's label. */
export function choose(
  context: Pick<AssetContext, 'settings'>,
  id: string,
  label: string,
  choices: Readonly<Record<string, string>>,
  usual: string,
): Setting {
  const value = context.settings[id] ?? usual;
  if (!Object.hasOwn(choices, value)) {
    throw invalid(`"${value}" is no choice for ${id}. Use one of: ${Object.keys(choices).join(', ')}`);
  }
  return { id, label, value, choices: Object.entries(choices).map(([value, label]) => ({ value, label })) };
}
