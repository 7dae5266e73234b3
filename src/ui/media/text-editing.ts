import { defaultKeymap, history, historyKeymap, insertNewline, insertTab } from '@codemirror/commands';
import { ChangeSet, type EditorState, type Extension, StateField, type Text } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import type { Hunk } from '../../model/shapes/text';

/** All typing since editing began, against the text as it was then. */
const typing = StateField.define<{ before: Text; changes: ChangeSet }>({
  create: ({ doc }) => ({ before: doc, changes: ChangeSet.empty(doc.length) }),
  update: (value, { docChanged, changes }) =>
    docChanged ? { ...value, changes: value.changes.compose(changes) } : value,
});

export const EDITING: Extension = [
  typing,
  history(),
  // When Chromium itself replaces a selection, it adds an inline style, which the policy refuses.
  EditorView.domEventHandlers({
    beforeinput({ inputType, data }, view) {
      if (inputType !== 'insertText' || data === null || view.state.selection.main.empty) return false;
      view.dispatch(view.state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
      return true;
    },
  }),
  // Tables need real tabs. Escape, then Tab, leaves the editor.
  keymap.of([
    { key: 'Tab', run: insertTab },
    { key: 'Enter', run: insertNewline },
    ...historyKeymap,
    ...defaultKeymap.filter(({ key }) => key !== 'Mod-Enter'),
  ]),
];

export function hasTyping(state: EditorState): boolean {
  const { before } = state.field(typing, false) ?? {};
  return before !== undefined && !before.eq(state.doc);
}

/** The lines that typing has touched, with what they are now. */
export function hunksOf(state: EditorState): Hunk[] {
  const { before, changes } = state.field(typing);
  const spans: { first: number; last: number; from: number; to: number }[] = [];
  changes.iterChangedRanges((fromBefore, toBefore, from, to) => {
    const [first, last] = [before.lineAt(fromBefore).number, before.lineAt(toBefore).number];
    const previous = spans.at(-1);
    if (previous?.last === first) Object.assign(previous, { last, to });
    else spans.push({ first, last, from, to });
  });
  const { doc } = state;
  return spans.map(({ first, last, from, to }) => ({
    first: first - 1,
    count: last - first + 1,
    lines: doc.slice(doc.lineAt(from).from, doc.lineAt(to).to).toJSON(),
  }));
}
