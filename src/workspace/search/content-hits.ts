import { openingText } from '../../assets/common/probing';
import { guessEncoding } from '../../assets/text/encoding';
import { type Bytes, concat, NO_BYTES } from '../../bytes/arrays';
import { HEAD_SIZE } from '../../model/format';
import { isAscii, startsAsUtf16 } from './encodings';
import { type ContentHit, hexExcerpt, OVERLAP, textExcerpt } from './hits';
import type { ByteMatcher, Match } from './pattern';

const LINE_FEED = 0x0a;
const RETURN = 0x0d;

export interface ContentSearch {
  matcher: ByteMatcher;
  asHex: boolean;
  /** The archive's code page, in which the text around a hit is decoded. */
  codePage: string;
  /** The encoding that the user has chosen for the file, which makes a guess needless. */
  chosenEncoding?: string;
}

/** The search of one file, which is fed its chunks in order. */
export class ContentScan {
  private window: Bytes = NO_BYTES;
  /** The offset of the window in the file. */
  private base = 0;
  /** Where in the window the next match may start. */
  private from = 0;
  private head?: Bytes;
  private isTextFile?: boolean;
  private textEncoding?: string;
  /** The line at `counted`, which is a place in the window. */
  private line = 1;
  private counted = 0;

  constructor(
    private readonly search: ContentSearch,
    private readonly size: number,
  ) {
    this.textEncoding = search.chosenEncoding;
  }

  *hitsIn(chunk: Bytes): Generator<ContentHit> {
    this.window = this.window.length === 0 ? chunk : concat([this.window, chunk]);
    this.head ??= chunk.subarray(0, HEAD_SIZE);
    const isLast = this.base + this.window.length >= this.size;
    const end = this.window.length - (isLast ? 0 : OVERLAP);
    const next = this.search.matcher(this.window, this.head);
    for (let match = next(this.from); match && match.start < end; match = next(this.from)) {
      this.from = match.end;
      yield this.describe(match);
    }
    if (!isLast) this.slide(end);
  }

  private slide(searchedTo: number): void {
    // An even step keeps UTF-16 aligned.
    const step = Math.max(0, searchedTo - OVERLAP) & ~1;
    if (this.isText()) this.lineAt(step);
    this.window = this.window.slice(step);
    this.base += step;
    this.from = Math.max(this.from, searchedTo) - step;
    this.counted -= step;
  }

  private describe(match: Match): ContentHit {
    const { window, search } = this;
    const place = { offset: this.base + match.start, length: match.end - match.start };
    if (search.asHex) return { ...place, ...hexExcerpt(window, match) };
    const { encoding } = match;
    if (!this.isText()) return { ...place, encoding, ...textExcerpt(window, match, encoding ?? search.codePage) };

    let excerpt = textExcerpt(window, match, encoding ?? this.textEncoding ?? 'utf-8');
    // Guessing is slow, so it waits until it makes a difference.
    if (!encoding && !this.textEncoding && !isAscii(Object.values(excerpt).join('').replaceAll('…', ''))) {
      this.textEncoding = guessEncoding(window, search.codePage);
      excerpt = textExcerpt(window, match, this.textEncoding);
    }
    return { ...place, line: this.lineAt(match.start), encoding, ...excerpt };
  }

  private isText(): boolean {
    this.isTextFile ??= openingText({ head: this.head ?? NO_BYTES, size: this.size, path: '' }) !== undefined;
    return this.isTextFile;
  }

  /** Lines end as in the text viewer: with LF, CR LF or CR. */
  private lineAt(place: number): number {
    const { window } = this;
    const unit = startsAsUtf16(this.head ?? NO_BYTES) ? 2 : 1;
    let at = this.counted;
    for (; at < place; at += unit) {
      const byte = window[at];
      if (byte > RETURN || (unit === 2 && window[at + 1] !== 0)) continue;
      if (byte === LINE_FEED || (byte === RETURN && window[at + unit] !== LINE_FEED)) this.line++;
    }
    this.counted = at;
    return this.line;
  }
}
