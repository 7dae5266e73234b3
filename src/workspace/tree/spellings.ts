import { decodeText, loadEncoder, type TextEncode } from '../../codecs/text';
import { SPELLINGS } from '../../model/paths';
import type { Layer } from '../stack/layer';

const NOT_ASCII = /[^\0-\x7f]/;

/** Gives typed text as it would look in a layer's names: as it is, and from its other spelling. */
export type Speller = (typed: string) => string[];

export async function loadSpeller({ archive, codePage }: Layer): Promise<Speller> {
  // Tools that take Western for Latin-1 write control codes where Windows has letters.
  const encoders = await Promise.all([archive.codePage, SPELLINGS.western, 'iso-8859-1'].map(loadEncoder));
  return (typed) => (NOT_ASCII.test(typed) ? respell(typed, encoders, codePage) : [typed]);
}

/** The same for one text. It loads no encoders for ASCII. */
export const spellingsOf = async (typed: string, layer: Layer): Promise<string[]> =>
  NOT_ASCII.test(typed) ? (await loadSpeller(layer))(typed) : [typed];

function respell(typed: string, encoders: readonly TextEncode[], codePage: string): string[] {
  // macOS hands over Korean in its decomposed form.
  const text = typed.normalize('NFC');
  const spellings = new Set([typed, text]);
  for (const encode of encoders) {
    const bytes = encode(text);
    // Half a character is left at the end while the user is still typing.
    const respelled = bytes && decodeText(bytes, codePage).replace(/\ufffd$/, '');
    if (respelled) spellings.add(respelled);
  }
  return [...spellings];
}
