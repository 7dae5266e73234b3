import { hasSignature } from '../../bytes/arrays';
import { decodeText, loadEncoder } from '../../codecs/text';
import { SPELLINGS } from '../../model/paths';
import { inAnyCase, isAscii, narrowEncodings, needleFor, UTF16, type Variants } from './encodings';
import { type Needle, Scanner } from './needles';
import type { ByteMatcher, Match } from './pattern';

/** A path in one spelling and one encoding. */
interface Form {
  name: Needle;
  /** From the innermost outwards. One that the encoding cannot hold is missing. */
  folders: (Needle | undefined)[];
  encoding: string;
}

const UTF8_MARK = '\xef\xbb\xbf';

/** Other letters keep their case: in the Western spelling of Korean, another case is another syllable. */
const inAnyAsciiCase: Variants = (character) => (isAscii(character) ? inAnyCase(character) : [character]);

/**
 * Games refer to files from different base folders, so a mention is a file's name together with as much of its path
 * as stands in front. The same name in another folder, or as part of a longer name, is none.
 */
export async function mentionMatcher(path: string, codePage: string): Promise<ByteMatcher> {
  const forms: Form[] = [];
  for (const spelling of await bothSpellings(path.trim().normalize('NFC'))) {
    const parts = spelling.split(/[\\/]/).filter(Boolean).reverse();
    for (const encoding of [...(isAscii(spelling) ? ['utf-8'] : narrowEncodings(codePage)), UTF16]) {
      const [name, ...folders] = await Promise.all(parts.map((part) => needleFor(part, encoding, inAnyAsciiCase)));
      if (name) forms.push({ name, folders, encoding });
    }
  }
  const scanner = new Scanner(forms.map(({ name }) => name));
  return (bytes) => (from) => {
    for (let found = scanner.find(bytes, from); found; found = scanner.find(bytes, found.start + 1)) {
      const { start } = found;
      const [longest] = forms.flatMap((form) => mentionAt(bytes, start, form) ?? []).sort((a, b) => a.start - b.start);
      if (longest) return longest;
    }
    return undefined;
  };
}

async function bothSpellings(path: string): Promise<Set<string>> {
  const spellings = new Set([path]);
  if (isAscii(path)) return spellings;
  for (const typedIn of Object.values(SPELLINGS)) {
    const bytes = (await loadEncoder(typedIn))(path);
    if (bytes) for (const shownIn of Object.values(SPELLINGS)) spellings.add(decodeText(bytes, shownIn));
  }
  return spellings;
}

function mentionAt(bytes: Uint8Array, nameStart: number, { name, folders, encoding }: Form): Match | undefined {
  if (!name.isAt(bytes, nameStart)) return undefined;
  const unit = encoding === UTF16 ? 2 : 1;
  const characterAt = (at: number): string =>
    at < 0 || at + unit > bytes.length ? '' : String.fromCharCode(bytes[at] | (unit === 2 ? bytes[at + 1] << 8 : 0));
  const followsName = (at: number): boolean =>
    /[\w\x80-\ufefe-]/.test(characterAt(at - unit)) && !hasSignature(bytes, UTF8_MARK, at - UTF8_MARK.length);

  const match = { start: nameStart, end: nameStart + name.length, encoding: name.encoding };
  if (/[\w-]/.test(characterAt(match.end))) return undefined;
  for (const folder of folders) {
    // Scripts double their backslashes.
    let folderEnd = match.start;
    while (/[\\/]/.test(characterAt(folderEnd - unit))) folderEnd -= unit;
    if (folderEnd === match.start || !folder?.isAt(bytes, folderEnd - folder.length)) {
      return followsName(folderEnd) ? undefined : match;
    }
    match.start = folderEnd - folder.length;
    match.encoding ??= folder.encoding;
  }
  // In front of a whole path, a letter is more likely a stored length than part of a name.
  return folders.length === 0 && followsName(match.start) ? undefined : match;
}
