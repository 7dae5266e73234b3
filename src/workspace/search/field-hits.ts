import { type Bytes, NO_BYTES } from '../../bytes/arrays';
import type { ByteStrings } from '../../bytes/byte-strings';
import { RecordSearch } from '../records/record-search';
import { type Excerpt, type FieldHit, shortened, textExcerpt } from './hits';
import type { ByteMatcher, Pattern } from './pattern';

/** Finds a pattern in the keys and values of records. */
export class FieldScan {
  private readonly search: RecordSearch<Excerpt>;

  constructor({ kind, text }: Pattern, matcher: ByteMatcher, strings: ByteStrings, codePage: string) {
    const find = (bytes: Bytes): Excerpt | null => {
      const match = matcher(bytes, NO_BYTES)(0);
      return match ? textExcerpt(bytes, match, match.encoding ?? codePage) : null;
    };
    const canMatchNumbers = kind === 'regex' || (kind === 'text' && /^[\d.+\-aefinty]+$/i.test(text));
    this.search = new RecordSearch(find, canMatchNumbers, strings, codePage);
  }

  hitsIn(record: Bytes): FieldHit[] {
    return this.search.matchesIn(record).map((match) => {
      const { field, part, found } = match;
      return part === 'key'
        ? { field, part, ...found, after: shortened(`${found.after} = ${match.firstValues.join('; ')}`) }
        : { field, part, element: match.element, ...found };
    });
  }
}
