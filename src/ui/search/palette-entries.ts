import type { StackView } from '../../library/page/views';
import type { Row } from '../../workspace/tree/rows';
import type { Action } from '../feature';
import { ACTIONS, TOOLS } from '../feature';
import { pickAndOpen } from '../opening/picking';
import { showShortcuts } from '../shell/Shortcuts';
import { goTo, navigate } from '../state/navigation';
import { nodeOf } from '../tree/tree-commands';
import type { Question } from './runs';
import { shownActions } from './shown-actions';

/** Something to do or, with a row, somewhere to go. */
export interface Entry extends Action {
  row?: Row;
}

function commandsFor(stack: StackView, stacks: readonly StackView[]): Action[] {
  return [
    ...TOOLS.filter((tool) => tool.isOffered(stack)).map(({ id, label, keys }) => ({
      label,
      keys,
      run: () => goTo({ tool: id }),
    })),
    ...ACTIONS.filter(({ isInPalette = true }) => isInPalette),
    ...stacks
      .filter(({ id }) => id !== stack.id)
      .map(({ id, label, layers }) => ({
        label: `Switch to ${label} (${layers[0].name})`,
        run: () => navigate({ stack: id, at: { folder: '' } }),
      })),
  ];
}

/** The commands that have all the typed words, then the places, and last a search for what was typed. */
export function entriesFor(
  typed: string,
  places: readonly Row[],
  stack: StackView | undefined,
  stacks: readonly StackView[],
): Entry[] {
  const words = typed.toLowerCase().split(/\s+/);
  const general: Action[] = [
    ...(stack ? commandsFor(stack, stacks) : []),
    { label: 'Open archives or files…', run: () => pickAndOpen() },
    { label: 'Open a game folder…', run: () => pickAndOpen({ folder: true }) },
    { label: 'Show the keyboard shortcuts', keys: '?', run: showShortcuts },
  ];
  const all = [...general, ...shownActions()];
  const commands = all.filter(
    ({ label }, index) =>
      words.every((word) => ` ${label.toLowerCase()}`.includes(` ${word}`)) &&
      all.findIndex((other) => other.label.replace('…', '') === label.replace('…', '')) === index,
  );
  // Archives' names are in the labels of their buttons, and typing "items" must not choose "Close Items.arc".
  const isMeant = (command: Action): boolean =>
    general.includes(command) || command.label.toLowerCase().startsWith(words[0]);
  if (!stack || typed === '') return commands;
  const params: Question = { pattern: { kind: 'text', text: typed }, scope: { folder: '' } };
  return [
    ...commands.filter(isMeant),
    ...places.map((row) => ({ label: row.path, row, run: () => goTo(nodeOf(row)) })),
    ...commands.filter((command) => !isMeant(command)),
    { label: `Search the contents for “${typed}”`, run: () => goTo({ tool: 'search', params }) },
  ];
}
