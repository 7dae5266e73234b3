import type { EditorState } from '@codemirror/state';
import { useEffect, useEffectEvent, useState } from 'react';
import { baseName } from '../../model/paths';
import { api } from '../api';
import type { ViewerProps } from '../feature';
import { dismiss, notify, showError } from '../state/messages';
import { goToFile } from '../state/navigation';
import { applyChange } from '../state/stacks';
import { targetKey, useStore } from '../state/store';
import { hasTyping, hunksOf } from './text-editing';

/** Typing that has not been applied. It outlives the viewer, so that moving the selection loses nothing. */
export interface TextDraft {
  state: EditorState;
  /** The file's text when editing began, and how it was read. */
  text: string;
  encoding: string;
  layer: number;
}

const drafts = new Map<string, TextDraft>();

addEventListener('beforeunload', (event) => {
  const isOpen = ({ layer }: TextDraft): boolean =>
    useStore.getState().stacks.some(({ layers }) => layers.some(({ id }) => id === layer));
  if ([...drafts.values()].some((draft) => isOpen(draft) && hasTyping(draft.state))) event.preventDefault();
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
  const reminder = `What you typed in ${baseName(path)} is not applied yet.`;

  const arrive = useEffectEvent(() => {
    dismiss(({ text }) => text === reminder);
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
  const discard = (): void => {
    drafts.delete(key);
    setDraft(undefined);
    setEndedCount((count) => count + 1);
  };
  const begin = async (startEditing: () => EditorState): Promise<void> => {
    await api.media.checkEditable(address);
    const begun = { state: startEditing(), text: shape.text, encoding: shape.encoding as string, layer: ref.layer };
    drafts.set(key, begun);
    setDraft(begun);
  };
  const apply = async ({ state, encoding }: TextDraft): Promise<void> => {
    const hunks = isOutdated ? [{ first: 0, count: Infinity, lines: state.doc.toJSON() }] : hunksOf(state);
    const change = await api.media.editText({ ...address, encoding, hunks });
    discard();
    await applyChange(change);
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
    discard,
  };
}
