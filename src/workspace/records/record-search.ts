import { type Bytes, utf8 } from '../../bytes/arrays';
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

const StringState = { unseen: 0, hit: 1, miss: 2 } as const;
/** More than fit in an excerpt. */
const MAX_SHOWN_VALUES = 64;

/** A key or a value in which something was found. */
export type FieldMatch<Found> = { field: string; found: Found } & (
  | { part: 'key'; firstValues: string[] }
  | { part: 'value'; element?: number }
);

/** Searches the keys and values of records. Each distinct string or number is matched once. */
export class RecordSearch<Found> {
  private readonly states: Uint8Array;
  private readonly stringResults = new Map<number, Found>();
  private readonly intResults = new Map<number, Found | null>();
  private readonly floatResults = new Map<number, Found | null>();

  constructor(
    private readonly find: (text: Bytes) => Found | null,
    private readonly wantsNumbers: boolean,
    private readonly strings: ByteStrings,
    private readonly codePage: string,
  ) {
    this.states = new Uint8Array(strings.starts.length);
  }

  /** One for each key and each value that matches. */
  matchesIn(record: Bytes): FieldMatch<Found>[] {
    const words = wordsOf(record);
    const matches: FieldMatch<Found>[] = [];
    for (let at = 0; at < words.length; at = nextField(words, at)) {
      const key = keyAt(words, at);
      const type = typeAt(words, at);
      const count = countAt(words, at);
      const inKey = this.inString(key);
      if (inKey) {
        const shown = words.subarray(at + FIELD_HEAD, at + FIELD_HEAD + Math.min(count, MAX_SHOWN_VALUES));
        const firstValues = Array.from(shown, (word) => this.textOf(type, word));
        matches.push({ field: this.stringAt(key), part: 'key', found: inKey, firstValues });
      }
      if (type !== TypeCode.string && !this.wantsNumbers) continue;
      for (let element = 0; element < count; element++) {
        const word = words[at + FIELD_HEAD + element];
        const inValue = type === TypeCode.string ? this.inString(word) : this.inNumber(type, word);
        if (!inValue) continue;
        matches.push({
          field: this.stringAt(key),
          part: 'value',
          element: count > 1 ? element : undefined,
          found: inValue,
        });
      }
    }
    return matches;
  }

  private inString(id: number): Found | undefined {
    if (this.states[id] === StringState.miss) return undefined;
    if (this.states[id] === StringState.unseen) {
      const found = this.find(byteStringAt(this.strings, id));
      this.states[id] = found ? StringState.hit : StringState.miss;
      if (found) this.stringResults.set(id, found);
    }
    return this.stringResults.get(id);
  }

  private inNumber(type: number, word: number): Found | null {
    const known = type === TypeCode.float ? this.floatResults : this.intResults;
    let found = known.get(word);
    if (found === undefined) {
      found = this.find(utf8(this.textOf(type, word)));
      known.set(word, found);
    }
    return found;
  }

  private textOf(type: number, word: number): string {
    if (type === TypeCode.string) return this.stringAt(word);
    return type === TypeCode.float ? floatText(wordToFloat(word)) : `${word}`;
  }

  private stringAt(id: number): string {
    return decodeText(byteStringAt(this.strings, id), this.codePage);
  }
}
