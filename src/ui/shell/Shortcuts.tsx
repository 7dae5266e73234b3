import type { ReactElement } from 'react';
import { Dialog, openDialog } from '../controls/Dialog';
import { ACTIONS, FEATURES, TOOLS } from '../feature';

export const showShortcuts = (): void => openDialog(<Shortcuts />);

function Shortcuts(): ReactElement {
  const rows = [...ACTIONS, ...TOOLS, ...FEATURES.flatMap(({ shortcuts = [] }) => shortcuts)];
  return (
    <Dialog title="Keyboard shortcuts" className="shortcuts">
      <dl>
        {rows.map(
          ({ keys, label }) =>
            keys && (
              <div key={label}>
                <dt>{label}</dt>
                <dd>
                  {keys.split(' ').map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dd>
              </div>
            ),
        )}
      </dl>
    </Dialog>
  );
}
