import type { EditorState } from '@codemirror/state';
import { useEffect, useEffectEvent, useState } from 'react';
import { baseName } from '../../model/paths';
import type { Shapes } from '../../model/shapes';
import type { FileRef } from '../../workspace/stack/catalog';
import { api } from '../api';
import type { ViewerProps } from '../feature';
import { dismiss, notify, showError } from '../state/messages';
import { goToFile } from '../state/navigation';
import { applyChange } from '../state/stacks';
import { targetKey, useStore } from '../state/store';
import { provideTyping, typingIn } from '../state/typing';
import { hasTyping, hunksOf } from './text-editing';

/** Typing that has not been applied. It outlives the viewer, so that moving the selection loses nothing. */
export interface TextDraft {
  state: EditorState;
  /** The file's text when editing began, and how it was read. */
  text: string;
  encoding: string;
  file: FileRef;
  name: string;
  /** Tells the viewer, if one is showing the draft, that it has been applied or discarded. */
  onEnded?(): void;
}

const drafts = new Map<string, TextDraft>();

const reminderOf = (name: string): string => `What you typed in ${name} is not applied yet.`;

function end({ file, name, onEnded }: TextDraft): void {
  drafts.delete(targetKey({ file }));
  dismiss(({ text }) => text === reminderOf(name));
  onEnded?.();
}

async function apply(draft: TextDraft): Promise<void> {
  const { state, encoding, file } = draft;
  const stack = useStore.getState().stacks.find(({ layers }) => layers.some(({ id }) => id === file.layer));
  if (!stack) return;
  const address = { stack: stack.id, file };
  // The file may have been changed in another way while no viewer showed it.
  const { shape } = await api.files.decode({ ...address, kind: 'text', settings: { encoding } });
  const isOutdated = (shape as Shapes['text']).text !== draft.text;
  const hunks = isOutdated ? [{ first: 0, count: Infinity, lines: state.doc.toJSON() }] : hunksOf(state);
  const change = await api.media.editText({ ...address, encoding, hunks });
  end(draft);
  await applyChange(change);
}

provideTyping(() =>
  [...drafts.values()]
    .filter(({ state }) => hasTyping(state))
    .map((draft) => ({
      name: draft.name,
      layer: draft.file.layer,
      apply: () => apply(draft),
      discard: () => end(draft),
    })),
);

addEventListener('beforeunload', (event) => {
  if (typingIn(useStore.getState().stacks.flatMap(({ layers }) => layers)).length > 0) event.preventDefault();
});

export interface Drafting {
  draft?: TextDraft;
  /** Goes up with each Apply and Discard, after which the editor starts afresh. */
  endedCount: number;
  /** Whether the file has been changed in another way since editing began. */
  isOutdated: boolean;
  /** Asks first whether the file can be changed at all, and then gets the editor's state from `startEditing`. */
  begin(startEditing: () => EditorState): void;
  keep(state: EditorState): void;
  apply(): void;
  discard(): void;
}

export function useTextDraft({ subject, shape, address, onSetting }: ViewerProps<'text'>): Drafting {
  const { ref, path } = subject.file;
  const key = targetKey({ file: ref });
  const [draft, setDraft] = useState(() => drafts.get(key));
  const [endedCount, setEndedCount] = useState(0);
  const reminder = reminderOf(baseName(path));

  const onEnded = (): void => {
    setDraft(undefined);
    setEndedCount((count) => count + 1);
  };
  const arrive = useEffectEvent(() => {
    dismiss(({ text }) => text === reminder);
    const kept = drafts.get(key);
    if (kept) kept.onEnded = onEnded;
    if (draft && draft.encoding !== shape.encoding) onSetting('encoding', draft.encoding);
  });
  const leave = useEffectEvent(() => {
    const left = drafts.get(key);
    if (!left || !hasTyping(left.state)) drafts.delete(key);
    else notify(reminder, { label: 'Go back to it', run: () => goToFile(ref, { tab: 'text' }) });
  });
  useEffect(() => {
    arrive();
    return () => leave();
  }, []);

  const isOutdated = draft !== undefined && draft.text !== shape.text;
  const begin = async (startEditing: () => EditorState): Promise<void> => {
    await api.media.checkEditable(address);
    const begun = {
      state: startEditing(),
      text: shape.text,
      encoding: shape.encoding as string,
      file: ref,
      name: baseName(path),
      onEnded,
    };
    drafts.set(key, begun);
    setDraft(begun);
  };
  return {
    draft,
    endedCount,
    isOutdated,
    begin: (startEditing) => void begin(startEditing).catch(showError),
    keep(state) {
      const kept = drafts.get(key);
      if (kept) kept.state = state;
    },
    apply: () => void (draft && apply(draft).catch(showError)),
    discard: () => draft && end(draft),
  };
}
