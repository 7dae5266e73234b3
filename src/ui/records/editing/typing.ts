import { create } from 'zustand';
import { toFailure } from '../../../bytes/errors';
import type { FileAddress } from '../../../library/page/files';
import type { FieldEdit } from '../../../workspace/importing/record-edits';
import { showError } from '../../state/messages';
import { applyFieldEdit } from './commands';

/** What is in a field's editor. */
export interface FieldTyping {
  text: string;
  /** The text of its tag, once that has been typed in. */
  markup?: string;
  /** Set once the user has asked for a value that the picklist does not offer. */
  isOther?: boolean;
  /** `text` as it was when the editor opened. Absent where that was refused. */
  initial?: string;
  refusal?: string;
}

/**
 * By the stack, path and key of a field. They outlive its row, which is made anew when an edit copies the record into the
 * mod, so that neither that nor looking at another file loses what was typed.
 */
export const useTypings = create<Record<string, FieldTyping | undefined>>(() => ({}));
/** The texts that are being applied. */
export const useApplying = create<Record<string, string | undefined>>(() => ({}));

export const setTyping = (id: string, typing: FieldTyping | undefined): void => useTypings.setState({ [id]: typing });

/** The editor closes at once, so that the next keys go where they are meant to. A refused value comes back in it. */
export async function applyTyping(
  id: string,
  address: FileAddress,
  edit: Pick<FieldEdit, 'key' | 'kind'>,
): Promise<void> {
  const typing = useTypings.getState()[id];
  setTyping(id, undefined);
  if (!typing || (typing.text === typing.initial && typing.markup === undefined)) return;
  const { text, markup, isOther } = typing;
  useApplying.setState({ [id]: text });
  try {
    await applyFieldEdit(address, { ...edit, text, markup, isOther, mayExist: true });
  } catch (error) {
    if (useTypings.getState()[id]) showError(error);
    else setTyping(id, { text, markup, isOther, refusal: toFailure(error).message });
  }
  if (useApplying.getState()[id] === text) useApplying.setState({ [id]: undefined });
}
