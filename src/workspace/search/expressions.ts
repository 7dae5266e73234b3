import { tooLarge } from '../../bytes/errors';
import { decodeText } from '../../codecs/text';
import { SPELLINGS } from '../../model/paths';
import { asTyped, inAnyCase, isAscii, narrowEncodings, needlesFor, startsAsUtf16, UTF16 } from './encodings';
import { Scanner } from './needles';
import { type ByteMatcher, type Match, type NextMatch, type Pattern, parseExpression } from './pattern';
import { requiredTexts } from './required-text';

/** Bytes below this are a character of their own in every code page. */
const FIRST_TRAIL_BYTE = 0x30;
const MAX_CHARACTER_BYTES = 4;

/**
 * An expression needs decoded text, and decoding costs many times what a scan does. So a file is decoded only if it
 * holds text that a match must contain, and only in the encodings that can make a difference.
 */
export async function expressionMatcher(pattern: Pattern, codePage: string): Promise<ByteMatcher> {
  const expression = parseExpression(pattern);
  const required = requiredTexts(pattern.text);
  const prefilter = async (encodings: string[]): Promise<(bytes: Uint8Array) => boolean> => {
    if (required.length === 0) return () => true;
    const variants = pattern.matchCase ? asTyped : inAnyCase;
    const needles = await Promise.all(required.map((text) => needlesFor(text, encodings, variants)));
    const scanner = new Scanner(needles.flat());
    return (bytes) => scanner.find(bytes, 0) !== undefined;
  };
  const narrow = narrowEncodings(codePage);
  const mayBeNarrow = await prefilter(narrow);
  const mayBeWide = await prefilter([UTF16]);
  const wantsOnlyAscii = isAscii(pattern.text) && !/\\(?:[pPu]|x[89a-fA-F])/.test(pattern.text);

  return (bytes, head) => {
    const readings: Reading[] = [];
    const isWideText = startsAsUtf16(head) && !decodeText(head, UTF16).slice(0, -1).includes('\0');
    if (!isWideText && mayBeNarrow(bytes)) {
      const unicode = head.includes(0) ? undefined : new Reading(bytes, 'utf-8');
      if (unicode && !unicode.text.includes('\ufffd')) readings.push(unicode);
      else readings.push(...(wantsOnlyAscii ? [SPELLINGS.western] : narrow).map((as) => new Reading(bytes, as)));
    }
    if (mayBeWide(bytes) && (isWideText || bytes.includes(0))) {
      readings.push(...(isWideText ? [0] : [0, 1]).map((skipped) => new Reading(bytes, UTF16, skipped)));
    }
    return leftmostOf(readings.map((reading) => (from) => reading.find(expression, from)));
  };
}

/** Where several matches start at the same offset, the longest is chosen. */
function leftmostOf(finders: readonly NextMatch[]): NextMatch {
  let upcoming: (Match | undefined)[] | undefined;
  return (from) => {
    upcoming = finders.map((find, index) => {
      const known = upcoming?.[index];
      return upcoming && (!known || known.start >= from) ? known : find(from);
    });
    return upcoming.filter((match) => match !== undefined).sort((a, b) => a.start - b.start || b.end - a.end)[0];
  };
}

/** Bytes as text in one encoding, with a cursor that keeps the two in step. */
class Reading {
  readonly text: string;
  private index = 0;
  private offset: number;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly encoding: string,
    skipped = 0,
  ) {
    // The decoder would drop a byte-order mark, and leave the offsets behind.
    const mark = { 'utf-8': [0xef, 0xbb, 0xbf], [UTF16]: [0xff, 0xfe] }[encoding] ?? [];
    this.offset = skipped + (mark.every((byte, at) => bytes[skipped + at] === byte) ? mark.length : 0);
    const end = encoding === UTF16 ? bytes.length - ((bytes.length - skipped) % 2) : bytes.length;
    this.text = decodeText(bytes.subarray(skipped, end), encoding);
  }

  /** Empty matches are passed over. */
  find(expression: RegExp, from: number): Match | undefined {
    if (from > this.offset) this.moveTo(this.index + this.lengthOf(from - this.offset));
    expression.lastIndex = this.index;
    for (let found = run(expression, this.text); found; found = run(expression, this.text)) {
      if (found[0] === '') {
        expression.lastIndex += (this.text.codePointAt(found.index) ?? 0) > 0xffff ? 2 : 1;
        continue;
      }
      const start = this.moveTo(found.index);
      const end = this.moveTo(found.index + found[0].length);
      const isPlain = this.encoding !== UTF16 && isAscii(found[0]);
      // An ASCII expression reads the bytes one by one in this encoding, which says nothing about the file's own.
      const isGuess = this.encoding === SPELLINGS.western && isAscii(expression.source);
      return { start, end, encoding: isPlain || isGuess ? undefined : this.encoding };
    }
    return undefined;
  }

  /** How many characters start in the next `count` bytes. */
  private lengthOf(count: number): number {
    const bytes = this.bytes.subarray(this.offset, this.offset + count);
    return this.encoding === UTF16 ? Math.ceil(count / 2) : decodeText(bytes, this.encoding).length;
  }

  /** Moves on to an index of the text, and gives its offset. */
  private moveTo(index: number): number {
    const { bytes, text, encoding } = this;
    if (encoding === UTF16 || encoding === SPELLINGS.western) {
      this.offset += (index - this.index) * (encoding === UTF16 ? 2 : 1);
    } else {
      for (let at = this.index; at < index; at++) {
        if (text.charCodeAt(at) >= FIRST_TRAIL_BYTE) continue;
        while (bytes[this.offset] >= FIRST_TRAIL_BYTE) this.offset++;
        this.offset++;
        this.index = at + 1;
      }
      this.offset += this.sizeOf(index - this.index);
    }
    this.index = index;
    return this.offset;
  }

  /** How many bytes the next `count` characters take. Invalid ones have no fixed size, so the decoder is asked. */
  private sizeOf(count: number): number {
    if (isAscii(this.text.slice(this.index, this.index + count))) return count;
    let low = count;
    let high = Math.min(count * MAX_CHARACTER_BYTES, this.bytes.length - this.offset);
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (this.lengthOf(middle) <= count) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

function run(expression: RegExp, text: string): RegExpExecArray | null {
  try {
    return expression.exec(text);
  } catch {
    throw tooLarge('the expression needs more memory here than there is. Repeat a class, not a group');
  }
}
