import type { ByteStrings } from '../../bytes/byte-strings';
import { decodeText } from '../../codecs/text';
import { foldPath } from '../../model/paths';

const SEPARATOR = '\0';
/** Stands in for a zero byte inside a name, which would pass for the separator. */
const SUBSTITUTE = 0x1a;
const BACKSLASH = 0x5c;
const SLASH = 0x2f;

/** An archive's paths in one string: one decoder call, no object per entry, and a filter is one `indexOf` run. */
export class PathList {
  readonly text: string;
  /** Path `n` runs from `starts[n]` to `starts[n + 1] - 1`. */
  readonly starts: Uint32Array;
  private foldedText?: string;

  constructor(names: ByteStrings, codePage: string, mount = '') {
    const count = names.starts.length;
    let text = decodeText(joinNames(names, !TRAILS_WITH_BACKSLASH.has(codePage)), codePage).replaceAll('\\', '/');
    if (mount) text = text.replaceAll(SEPARATOR, () => SEPARATOR + mount);
    this.text = text;
    this.starts = new Uint32Array(count + 1);
    for (let entry = 0, at = 0; entry <= count; entry++) {
      at = text.indexOf(SEPARATOR, at) + 1;
      this.starts[entry] = at;
    }
  }

  /** `text` in the form in which paths are compared, at the same offsets. */
  get folded(): string {
    this.foldedText ??= foldPath(this.text);
    return this.foldedText;
  }

  at(entry: number): string {
    return this.text.slice(this.starts[entry], this.starts[entry + 1] - 1);
  }

  foldedAt(entry: number): string {
    return this.folded.slice(this.starts[entry], this.starts[entry + 1] - 1);
  }

  /** Calls `visit` once for each entry whose folded path contains `needle`. */
  forEachContaining(needle: string, visit: (entry: number) => void): void {
    const { folded, starts } = this;
    const end = starts[starts.length - 1];
    for (let entry = 0, at = folded.indexOf(needle, starts[0]); at >= 0 && at < end; ) {
      while (starts[entry + 1] <= at) entry++;
      visit(entry);
      at = folded.indexOf(needle, starts[entry + 1]);
    }
  }
}

/** In these, 0x5C can be half of a character. Elsewhere slashes are turned as bytes, which is several times faster. */
const TRAILS_WITH_BACKSLASH = new Set(['gbk', 'big5', 'shift_jis']);

function joinNames({ bytes, starts, lengths }: ByteStrings, turnSlashes: boolean): Uint8Array {
  const mapped = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  mapped[0] = SUBSTITUTE;
  if (turnSlashes) mapped[BACKSLASH] = SLASH;

  let total = 1;
  for (let entry = 0; entry < lengths.length; entry++) total += lengths[entry] + 1;
  const joined = new Uint8Array(total);
  for (let entry = 0, to = 1; entry < starts.length; entry++, to++) {
    for (let from = starts[entry], end = from + lengths[entry]; from < end; ) joined[to++] = mapped[bytes[from++]];
  }
  return joined;
}
