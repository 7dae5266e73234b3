import type { Bytes } from '../../bytes/arrays';
import { invalid, tooLarge } from '../../bytes/errors';
import { loadEncoder } from '../../codecs/text';
import { SPELLINGS } from '../../model/paths';
import { MAX_NAME_LENGTH } from './layout';

const MAX_U32 = 2 ** 32 - 1;

/** Turns the paths of one new archive into its names, and refuses those that it cannot hold. */
export async function loadNamer(maxLength = MAX_NAME_LENGTH): Promise<(path: string) => Bytes> {
  const [korean, western] = await Promise.all([loadEncoder(SPELLINGS.korean), loadEncoder(SPELLINGS.western)]);
  const taken = new Map<string, string>();
  return (path) => {
    const text = path.normalize('NFC').replaceAll('/', '\\');
    // A path in Western letters is the garbled spelling of a Korean one, and goes back byte for byte.
    const name = western(text) ?? korean(text);
    if (!name) throw invalid(`"${path}" has characters that neither Korean (CP949) nor Western (1252) names can hold`);
    if (name.length === 0 || name.includes(0) || text.startsWith('\\')) {
      throw invalid(`"${path}" is no usable name: it is empty, starts with a slash or holds a zero byte`);
    }
    if (name.length > maxLength) {
      throw invalid(`"${path}" is ${name.length} bytes long, but a name holds at most ${maxLength}`);
    }
    const key = foldCase(name);
    const earlier = taken.get(key);
    if (earlier !== undefined) throw invalid(`"${path}" and "${earlier}" are the same name to the game`);
    taken.set(key, path);
    return name;
  };
}

/** The second byte of a Korean letter may look like a capital, and is left alone. */
const foldCase = (name: Bytes): string =>
  String.fromCharCode(...name).replace(/[\x81-\xff].|[A-Z]/gs, (found) =>
    found.length === 1 ? found.toLowerCase() : found,
  );

/** Refuses an entry whose size, or the offset that it ends at, needs more than 32 bits. */
export function checkFits(path: string, container: string, ...numbers: number[]): void {
  if (Math.max(...numbers) > MAX_U32) throw tooLarge(`"${path}" does not fit: ${container} holds at most 4 GiB`);
}
