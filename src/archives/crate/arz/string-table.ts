import { type Bytes, viewOf } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { type ByteStrings, byteStringAt } from '../../../bytes/byte-strings';
import { decodeText } from '../../../codecs/text';
import { CODE_PAGE } from './layout';

/** The string table of a new file. It starts with `kept`, whose ids stay as they are. */
export class StringTable {
  private readonly builder = new ByteBuilder().u32(0);
  /** The code page has a character for each byte, so text stands for bytes whatever their real encoding. */
  private readonly ids = new Map<string, number>();
  private count = 0;

  constructor(kept?: ByteStrings) {
    kept?.starts.forEach((_, id) => this.add(byteStringAt(kept, id)));
  }

  idOfBytes(bytes: Bytes): number {
    return this.ids.get(decodeText(bytes, CODE_PAGE)) ?? this.add(bytes);
  }

  finish(): Bytes {
    const bytes = this.builder.finish();
    viewOf(bytes).setUint32(0, this.count, true);
    return bytes;
  }

  private add(bytes: Bytes): number {
    this.builder.u32(bytes.length).bytes(bytes);
    this.ids.set(decodeText(bytes, CODE_PAGE), this.count);
    return this.count++;
  }
}
