import type { ReactElement } from 'react';
import { extensionOf, withoutExtension } from '../../model/paths';
import type { SaveVariety } from '../../model/saving';

/** `name`, with an extension that suits the variety. */
export const nameAs = (name: string, { extensions }: SaveVariety): string =>
  extensions.includes(extensionOf(name)) ? name : `${withoutExtension(name)}.${extensions[0]}`;

/** The variety that a typed name asks for: the chosen one, unless the extension is another's. */
function varietyNamed(name: string, chosen: string, varieties: readonly SaveVariety[]): string {
  const named = varieties.filter(({ extensions }) => extensions.includes(extensionOf(name.trim())));
  const game = varieties.find(({ id }) => id === chosen)?.game;
  return (
    (named.find(({ id }) => id === chosen) ?? named.find((other) => other.game === game) ?? named.at(0))?.id ?? chosen
  );
}

interface Props {
  varieties: readonly SaveVariety[];
  name: string;
  variety: string;
  onChange(choice: { name: string; variety: string }): void;
}

export function VarietyFields({ varieties, name, variety, onChange }: Props): ReactElement {
  return (
    <>
      <label>
        Kind
        <select
          value={variety}
          onChange={({ target }) =>
            onChange({ variety: target.value, name: nameAs(name, varieties[target.selectedIndex]) })
          }
        >
          {varieties.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <label>
        File name
        <input
          type="text"
          value={name}
          spellCheck={false}
          onChange={({ target }) =>
            onChange({ variety: varietyNamed(target.value, variety, varieties), name: target.value })
          }
        />
      </label>
    </>
  );
}
