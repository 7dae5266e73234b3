import { detached } from '../../../bytes/detached';
import type { LineScanner, ScannedLine } from '../../../model/record-files';
import { foldKey } from '../../../model/records';
import { readDbrLine } from './lines';

const [COMMA, CR, LF, MINUS, POINT, ZERO] = Array.from(',\r\n-.0', (character) => character.charCodeAt(0));
/** A whole number of up to 15 digits is exact as a double, so dividing it by a power of ten rounds correctly. */
const EXACT_DIGITS = 15;
const LINE_END = /[\r\n]|$/g;

/** What a file has under a key, in any letter case. */
interface DbrLine extends ScannedLine {
  /** Where the line starts. */
  start: number;
  isEmpty: boolean;
  fileNumber: number;
}

/** A key as it is written, with the one that last came after it. */
interface WrittenKey {
  key: string;
  line: DbrLine;
  next?: WrittenKey;
}

function lineEnd(source: string, start: number): number {
  LINE_END.lastIndex = start;
  return LINE_END.exec(source)?.index ?? source.length;
}

/**
 * Reads the lines of many `.dbr` files. A game has tens of millions, nearly all one number under the key that came next
 * in the file before, and those are read without making a string or an object.
 */
export class DbrScanner implements LineScanner<DbrLine> {
  private readonly keys = new Map<string, WrittenKey>();
  private readonly lines = new Map<string, DbrLine>();
  private readonly top = this.keyOf('');
  private fileNumber = 0;
  /** After the comma of the number that was read last. */
  private numberEnd = 0;

  /** The lines with a value, of a repeated key the last, and the numbers of the lines that have another form. */
  read(source: string): { lines: DbrLine[]; skipped: number[] } {
    const fileNumber = ++this.fileNumber;
    const lines: DbrLine[] = [];
    const skipped: number[] = [];
    let previous = this.top;
    for (let start = 0, lineNumber = 1; start < source.length; lineNumber++) {
      let written = previous.next;
      const comma = start + (written?.key.length ?? 0);
      const isExpected = written && source.charCodeAt(comma) === COMMA && source.slice(start, comma) === written.key;
      const number = isExpected ? this.numberAt(source, comma + 1) : Number.NaN;
      let [end, isEmpty] = [this.numberEnd, false];
      if (Number.isNaN(number)) {
        end = lineEnd(source, start);
        const read = readDbrLine(source.slice(start, end));
        if (!read) skipped.push(lineNumber);
        written = read?.key ? this.keyOf(read.key) : undefined;
        isEmpty = read?.text === '';
      }
      if (written) {
        const { line } = written;
        if (line.fileNumber !== fileNumber) lines.push(line);
        line.key = written.key;
        line.number = number;
        line.start = start;
        line.isEmpty = isEmpty;
        line.fileNumber = fileNumber;
        // The editors' own note has no value, whatever follows its key.
        if (!isEmpty) previous.next = written;
        previous = written;
      }
      start = end + (source.charCodeAt(end) === CR && source.charCodeAt(end + 1) === LF ? 2 : 1);
    }
    return { lines: lines.filter(({ isEmpty }) => !isEmpty), skipped };
  }

  textOf(source: string, { start }: DbrLine): string {
    return readDbrLine(source.slice(start, lineEnd(source, start)))?.text ?? '';
  }

  /** NaN unless the rest of the line is a decimal number and a comma. */
  private numberAt(source: string, start: number): number {
    const sign = source.charCodeAt(start) === MINUS ? -1 : 1;
    let at = sign < 0 ? start + 1 : start;
    let whole = 0;
    let digits = 0;
    let divisor = 0;
    for (; at < source.length; at++) {
      const code = source.charCodeAt(at);
      if (code === POINT && divisor === 0) divisor = 1;
      else if (code < ZERO || code > ZERO + 9) break;
      else {
        whole = whole * 10 + code - ZERO;
        divisor *= 10;
        digits++;
      }
    }
    const after = source.charCodeAt(at + 1);
    const isPlain =
      source.charCodeAt(at) === COMMA && (after === CR || after === LF) && digits > 0 && digits <= EXACT_DIGITS;
    this.numberEnd = at + 1;
    return isPlain ? (sign * whole) / (divisor || 1) : Number.NaN;
  }

  private keyOf(text: string): WrittenKey {
    const known = this.keys.get(text);
    if (known) return known;
    const key = detached(text);
    const folded = foldKey(key);
    const line = this.lines.get(folded) ?? {
      key,
      folded,
      id: this.lines.size,
      number: Number.NaN,
      start: 0,
      isEmpty: true,
      fileNumber: 0,
    };
    this.lines.set(folded, line);
    const written = { key, line, next: undefined };
    this.keys.set(key, written);
    return written;
  }
}
