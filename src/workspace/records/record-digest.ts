import type { Bytes } from '../../bytes/arrays';
import type { ByteStrings } from '../../bytes/byte-strings';
import { FIELD_HEAD, keyAt, nextField, TypeCode, typeAt, wordsOf } from '../../model/packed-record';

/** Odd constants of MurmurHash3 and xxHash. Each half of a digest has its own, so the halves are independent. */
const [LOW_FACTOR, HIGH_FACTOR] = [0x85ebca6b | 0, 0x9e3779b1 | 0];
const [LOW_SEED, HIGH_SEED] = [0x27d4eb2f, 0x165667b1];

/** For a given `hash`, no two words give the same result. */
function mix(hash: number, word: number, factor: number): number {
  const mixed = Math.imul(hash ^ word, factor);
  return mixed ^ (mixed >>> 15);
}

/**
 * Gives 64 bits for what a packed record means. A string counts by its bytes and not by its id,
 * and the fields are added up, so neither the numbering of strings nor the order of fields matters.
 */
export function recordDigester({ bytes, starts, lengths }: ByteStrings): (record: Bytes) => bigint {
  /** Two halves for each string, worked out when it is first met. */
  const digests = new Int32Array(starts.length * 2);
  const digestString = (id: number): void => {
    let low = LOW_SEED + lengths[id];
    let high = HIGH_SEED + lengths[id];
    for (let at = starts[id], end = at + lengths[id]; at < end; at++) {
      low = mix(low, bytes[at], LOW_FACTOR);
      high = mix(high, bytes[at], HIGH_FACTOR);
    }
    digests[id * 2] = low;
    digests[id * 2 + 1] = high;
  };

  return (record) => {
    const words = wordsOf(record);
    let lowSum = 0;
    let highSum = 0;
    for (let field = 0; field < words.length;) {
      const key = keyAt(words, field);
      if (digests[key * 2] === 0) digestString(key);
      let low = mix(digests[key * 2], words[field], LOW_FACTOR);
      let high = mix(digests[key * 2 + 1], words[field], HIGH_FACTOR);
      const isString = typeAt(words, field) === TypeCode.string;
      const end = nextField(words, field);
      for (let at = field + FIELD_HEAD; at < end; at++) {
        const word = words[at];
        if (isString && digests[word * 2] === 0) digestString(word);
        low = mix(low, isString ? digests[word * 2] : word, LOW_FACTOR);
        high = mix(high, isString ? digests[word * 2 + 1] : word, HIGH_FACTOR);
      }
      // A float may differ in its top bits alone, which take further rounds to reach all the others.
      lowSum = (lowSum + mix(mix(low, 0, HIGH_FACTOR), high, LOW_FACTOR)) | 0;
      highSum = (highSum + mix(mix(high, 0, LOW_FACTOR), low, HIGH_FACTOR)) | 0;
      field = end;
    }
    return (BigInt(highSum >>> 0) << 32n) | BigInt(lowSum >>> 0);
  };
}
