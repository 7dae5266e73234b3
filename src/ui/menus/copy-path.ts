import { SPELLINGS, type Spelling } from '../../model/paths';
import { api } from '../api';
import type { MenuItem } from '../controls/Menu';
import type { FileSubject } from '../feature';
import { copyText, showError } from '../state/messages';

export function copyPathItems({ stack, file }: FileSubject): MenuItem[] {
  const copyIn = (spelling: Spelling): Promise<void> =>
    api.files.path({ stack: stack.id, file: file.ref, spelling }).then(copyText, showError);
  const hasSpellings =
    /[^\0-\x7f]/.test(file.path) &&
    stack.layers.some(({ id, ownCodePage }) => id === file.ref.layer && ownCodePage === SPELLINGS.korean);
  return [
    !hasSpellings && { label: 'Copy path', run: () => copyText(file.path) },
    hasSpellings && { label: 'Copy path in Korean', run: () => copyIn('korean') },
    hasSpellings && {
      label: 'Copy path in Western spelling',
      hint: 'Garbled, as forums and Western clients have it',
      run: () => copyIn('western'),
    },
  ];
}
