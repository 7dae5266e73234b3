import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { unsupported } from '../../../bytes/errors';
import { decodeText } from '../../../codecs/text';
import type { ArchiveTraits } from '../../../model/asset';
import { SPELLINGS } from '../../../model/paths';
import type { Vector } from '../../../model/shapes/scene';
import { expectSignature } from '../../common/checks';

export const RAGNAROK = 'ragnarok';

/** The names in a file are Korean, unless its archive says otherwise. */
export const namesCodePage = ({ game, codePage }: ArchiveTraits): string =>
  game === RAGNAROK ? codePage : SPELLINGS.korean;

/** Reads the parts that RSM, GND and RSW have in common. It starts after the signature and the version. */
export class RagnarokCursor extends Cursor {
  /** 0x0104 for version 1.4. */
  readonly version: number;
  private readonly codePage: string;

  constructor(bytes: Bytes, traits: ArchiveTraits, format: { name: string; signature: string; newest: number }) {
    expectSignature(bytes, `a Ragnarok ${format.name}`, format.signature);
    super(bytes, `the ${format.name}`, format.signature.length);
    this.codePage = namesCodePage(traits);
    this.version = this.u8() * 0x100 + this.u8();
    if (this.version < 0x100 || this.version > format.newest) {
      const [found, newest] = [this.version, format.newest].map(versionText);
      throw unsupported(`this ${format.name} has version ${found}, and the newest that is known is ${newest}`);
    }
  }

  /** A field of `size` bytes, by default a stated number. Junk follows its first zero. */
  text(size = this.i32()): string {
    const bytes = this.bytes(size);
    const end = bytes.indexOf(0);
    return decodeText(end < 0 ? bytes : bytes.subarray(0, end), this.codePage);
  }

  vector(): Vector {
    return [this.f32(), this.f32(), this.f32()];
  }

  floats(count: number): number[] {
    return Array.from({ length: count }, () => this.f32());
  }

  /** A stated number of items of at least `size` bytes each. */
  count(items: string, size: number): number {
    const count = this.i32();
    this.expectRoomFor(count, size, items);
    return count;
  }

  list<Item>(items: string, size: number, read: () => Item): Item[] {
    return Array.from({ length: this.count(items, size) }, read);
  }
}

export const versionText = (version: number): string => `${version >> 8}.${version & 0xff}`;
