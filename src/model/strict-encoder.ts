import type { Bytes } from '../bytes/arrays';
import { invalid } from '../bytes/errors';
import { CODE_PAGES, loadEncoder } from '../codecs/text';

/** An encoder that refuses, naming the text, what the code page of `holder` ("an ARC") does not have. */
export async function loadStrictEncoder(codePage: string, holder: string): Promise<(text: string) => Bytes> {
  const encode = await loadEncoder(codePage);
  return (text) => {
    const bytes = encode(text) ?? encode(text.normalize('NFC'));
    if (!bytes) throw invalid(`"${text}" cannot be written in ${CODE_PAGES[codePage]}, the code page of ${holder}`);
    return bytes;
  };
}
