import { decodeText, loadEncoder } from '../../codecs/text';
import { SPELLINGS } from '../../model/paths';
import type { Layer } from '../stack/layer';

const NOT_ASCII = /[^\0-\x7f]/;

/** Typed text as it would look in a layer's names: as it is, and from its other spelling. */
export async function spellingsOf(typed: string, { archive, codePage }: Layer): Promise<string[]> {
  if (!NOT_ASCII.test(typed)) return [typed];
  // macOS hands over Korean in its decomposed form.
  const text = typed.normalize('NFC');
  const spellings = new Set([typed, text]);
  // Tools that take Western for Latin-1 write control codes where Windows has letters.
  for (const encoding of [archive.codePage, SPELLINGS.western, 'iso-8859-1']) {
    const bytes = (await loadEncoder(encoding))(text);
    // Half a character is left at the end while the user is still typing.
    const respelled = bytes && decodeText(bytes, codePage).replace(/\ufffd$/, '');
    if (respelled) spellings.add(respelled);
  }
  return [...spellings];
}
