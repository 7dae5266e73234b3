import { type Bytes, NO_BYTES, utf8 } from '../../bytes/arrays';
import { type ByteStrings, byteStringAt } from '../../bytes/byte-strings';
import { decodeText } from '../../codecs/text';
import {
  countAt,
  FIELD_HEAD,
  keyAt,
  nextField,
  TypeCode,
  typeAt,
  wordsOf,
  wordToFloat,
} from '../../model/packed-record';
import { floatText } from '../../model/records';
import { type Excerpt, type FieldHit, shortened, textExcerpt } from './hits';
import type { ByteMatcher, Pattern } from './pattern';

const Verdict = { unseen: 0, hit: 1, miss: 2 } as const;
/** More than fit in an excerpt. */
const MAX_SHOWN_VALUES = 64;

/** Searches the keys and values of records. Each distinct string or number is matched once. */
export class FieldScan {
  private readonly verdicts: Uint8Array;
  private readonly stringExcerpts = new Map<number, Excerpt>();
  private readonly intExcerpts = new Map<number, Excerpt | null>();
  private readonly floatExcerpts = new Map<number, Excerpt | null>();
  private readonly wantsNumbers: boolean;

  constructor(
    { kind, text }: Pattern,
    private readonly matcher: ByteMatcher,
    private readonly strings: ByteStrings,
    private readonly codePage: string,
  ) {
    this.verdicts = new Uint8Array(strings.starts.length);
    this.wantsNumbers = kind === 'regex' || (kind === 'text' && /^[\d.+\-aefinty]+$/i.test(text));
  }

  /** One for each key and each value that matches. */
  hitsIn(record: Bytes): FieldHit[] {
    const words = wordsOf(record);
    const hits: FieldHit[] = [];
    for (let at = 0; at < words.length; at = nextField(words, at)) {
      const key = keyAt(words, at);
      const type = typeAt(words, at);
      const count = countAt(words, at);
      const inKey = this.inString(key);
      if (inKey) {
        const shown = words.subarray(at + FIELD_HEAD, at + FIELD_HEAD + Math.min(count, MAX_SHOWN_VALUES));
        const values = Array.from(shown, (word) => this.textOf(type, word)).join('; ');
        hits.push({ field: this.stringAt(key), part: 'key', ...inKey, after: shortened(`${inKey.after} = ${values}`) });
      }
      if (type !== TypeCode.string && !this.wantsNumbers) continue;
      for (let element = 0; element < count; element++) {
        const word = words[at + FIELD_HEAD + element];
        const inValue = type === TypeCode.string ? this.inString(word) : this.inNumber(type, word);
        if (!inValue) continue;
        hits.push({ field: this.stringAt(key), part: 'value', element: count > 1 ? element : undefined, ...inValue });
      }
    }
    return hits;
  }

  private inString(id: number): Excerpt | undefined {
    if (this.verdicts[id] === Verdict.miss) return undefined;
    if (this.verdicts[id] === Verdict.unseen) {
      const excerpt = this.inBytes(byteStringAt(this.strings, id));
      this.verdicts[id] = excerpt ? Verdict.hit : Verdict.miss;
      if (excerpt) this.stringExcerpts.set(id, excerpt);
    }
    return this.stringExcerpts.get(id);
  }

  private inNumber(type: number, word: number): Excerpt | null {
    const known = type === TypeCode.float ? this.floatExcerpts : this.intExcerpts;
    let excerpt = known.get(word);
    if (excerpt === undefined) {
      excerpt = this.inBytes(utf8(this.textOf(type, word)));
      known.set(word, excerpt);
    }
    return excerpt;
  }

  private inBytes(bytes: Bytes): Excerpt | null {
    const match = this.matcher(bytes, NO_BYTES)(0);
    return match ? textExcerpt(bytes, match, match.encoding ?? this.codePage) : null;
  }

  private textOf(type: number, word: number): string {
    if (type === TypeCode.string) return this.stringAt(word);
    return type === TypeCode.float ? floatText(wordToFloat(word)) : `${word}`;
  }

  private stringAt(id: number): string {
    return decodeText(byteStringAt(this.strings, id), this.codePage);
  }
}
