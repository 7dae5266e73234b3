import { utf16fromString } from '@exodus/bytes/utf16.js';
import { type Bytes, concat, equalBytes, NO_BYTES } from '../../bytes/arrays';
import { invalid } from '../../bytes/errors';
import { decodeText, loadEncoder, type TextEncode } from '../../codecs/text';
import type { Hunk } from '../../model/shapes/text';

const [LINE_FEED, CARRIAGE_RETURN] = [0x0a, 0x0d];
const BYTE_ORDER_MARK = '\ufeff';
/** What a decoder shows for bytes that it cannot read. */
const UNREADABLE = '\ufffd';
const UTF16_FORMS: Record<string, 'uint8-le' | 'uint8-be' | undefined> = {
  'utf-16le': 'uint8-le',
  'utf-16be': 'uint8-be',
};

interface Line {
  content: Bytes;
  /** Empty for the last line only. */
  end: Bytes;
}

/** The lines of a file as bytes. In every encoding on offer a line end is a code unit of its own. */
class Lines {
  private readonly starts: number[];
  private readonly ends: number[] = [];

  constructor(
    private readonly bytes: Bytes,
    start: number,
    encoding: string,
  ) {
    const size = UTF16_FORMS[encoding] ? 2 : 1;
    const [low, high] = encoding === 'utf-16be' ? [1, 0] : [0, 1];
    const unitAt = (at: number): number => (size === 1 ? bytes[at] : bytes[at + low] + 256 * bytes[at + high]);
    this.starts = [start];
    for (let at = start; at < bytes.length; at += size) {
      const unit = unitAt(at);
      if (unit !== LINE_FEED && unit !== CARRIAGE_RETURN) continue;
      this.ends.push(at);
      if (unit === CARRIAGE_RETURN && unitAt(at + size) === LINE_FEED) at += size;
      this.starts.push(at + size);
    }
  }

  get count(): number {
    return this.starts.length;
  }

  startOf(line: number): number {
    return this.starts[line] ?? this.bytes.length;
  }

  at(line: number): Line {
    const end = this.ends[line] ?? this.bytes.length;
    return {
      content: this.bytes.subarray(this.startOf(line), end),
      end: this.bytes.subarray(end, this.startOf(line + 1)),
    };
  }
}

async function encoderFor(encoding: string): Promise<TextEncode> {
  const form = UTF16_FORMS[encoding];
  return form
    ? (text) => (/\p{Surrogate}/u.test(text) ? undefined : (utf16fromString(text, form) as Bytes))
    : loadEncoder(encoding);
}

/**
 * A text file with some lines replaced. Only lines whose text has changed are encoded: all others keep their bytes,
 * even invalid ones, and new lines end as their neighbour does.
 */
export async function rewriteText(bytes: Bytes, encoding: string, hunks: readonly Hunk[]): Promise<Bytes> {
  const encode = await encoderFor(encoding);
  const mark = (encoding.startsWith('utf-') && encode(BYTE_ORDER_MARK)) || NO_BYTES;
  const old = new Lines(bytes, equalBytes(bytes.subarray(0, mark.length), mark) ? mark.length : 0, encoding);
  const pieces: Uint8Array[] = [];
  let copied = 0;
  let added = 0;
  for (const { first, count, lines } of hunks) {
    const replaced = Array.from({ length: Math.min(count, old.count - first) }, (_, index) => old.at(first + index));
    // Of equal lines, the earliest is taken first.
    const byText = new Map<string, Line[]>();
    for (const line of replaced.toReversed()) {
      const text = decodeText(line.content, encoding);
      const equal = byText.get(text);
      if (equal) equal.push(line);
      else byText.set(text, [line]);
    }
    const endsFile = first + replaced.length === old.count;
    const usualEnd = old.count > 1 ? old.at(Math.min(first, old.count - 2)).end : (encode('\r\n') as Bytes);

    pieces.push(bytes.subarray(copied, old.startOf(first)));
    lines.forEach((text, index) => {
      const kept = byText.get(text)?.pop();
      pieces.push(kept?.content ?? encodeLine(text, first + added + index + 1, encode, encoding));
      if (!endsFile || index < lines.length - 1) pieces.push(kept?.end.length ? kept.end : usualEnd);
    });
    copied = old.startOf(first + replaced.length);
    added += lines.length - replaced.length;
  }
  pieces.push(bytes.subarray(copied));
  return joinApart(pieces, encode('\r') as Bytes, encode('\n') as Bytes);
}

/** A lone CR that comes to stand before an LF would merge with it, and swallow an empty line. It becomes a CR LF. */
function joinApart(pieces: readonly Uint8Array[], carriageReturn: Bytes, lineFeed: Bytes): Bytes {
  const filled = pieces.filter(({ length }) => length > 0);
  const wouldMerge = (piece: Uint8Array, next: Uint8Array = NO_BYTES): boolean =>
    equalBytes(piece.subarray(-carriageReturn.length), carriageReturn) &&
    equalBytes(next.subarray(0, lineFeed.length), lineFeed);
  return concat(filled.flatMap((piece, index) => (wouldMerge(piece, filled[index + 1]) ? [piece, lineFeed] : [piece])));
}

function encodeLine(text: string, number: number, encode: TextEncode, encoding: string): Bytes {
  if (text.includes(UNREADABLE)) {
    throw invalid(
      `line ${number} has bytes that are not ${encoding}, shown as ${UNREADABLE}, which changing it would lose. Remove them, or discard and choose another encoding`,
    );
  }
  const bytes = encode(text);
  if (bytes) return bytes;
  const character = [...text].find((each) => !encode(each));
  throw invalid(`line ${number} has "${character}", which the file's encoding, ${encoding}, cannot hold`);
}
