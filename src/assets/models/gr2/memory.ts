import { damaged } from '../../../bytes/errors';
import { decodeText } from '../../../codecs/text';
import type { Address, Gr2Container, Section } from './container';

/** No file declares an encoding. Ragnarok's names are Korean, and other games keep to ASCII. */
const TEXT_ENCODING = 'euc-kr';

export const after = ({ section, offset }: Address, distance: number): Address => ({
  section,
  offset: offset + distance,
});

export const addressText = ({ section, offset }: Address): string => `${section}:${offset}`;

/** The sections as the memory image that they are: checked reads, and pointers from one to another. */
export class Memory {
  private readonly strings = new Map<string, string>();

  constructor(
    readonly container: Gr2Container,
    /** How many more bytes may be read. Pointers can lead to the same data again and again. */
    private allowance: number,
  ) {}

  /** The section in which `length` bytes at `address` have been found to lie. */
  locate({ section: index, offset }: Address, length: number): Section {
    const { sections } = this.container;
    const section = sections[index];
    if (!section) throw damaged(`a pointer leads to section ${index}, but there are ${sections.length}`);
    const size = section.view.byteLength;
    if (length < 0 || offset + length > size) {
      throw damaged(`${length} bytes are needed at offset ${offset} of section ${index}, but it ends at ${size}`);
    }
    this.spend(length);
    return section;
  }

  spend(byteCount: number): void {
    this.allowance -= byteCount;
    if (this.allowance < 0) throw damaged('its pointers lead to the same data over and over');
  }

  pointer(address: Address): Address | undefined {
    return this.locate(address, this.container.pointerSize).pointerAt(address.offset);
  }

  integer(address: Address): number {
    return this.locate(address, 4).view.getInt32(address.offset, this.container.littleEndian);
  }

  /** The text that the pointer at `address` leads to. */
  string(address: Address): string | undefined {
    const start = this.pointer(address);
    if (!start) return undefined;
    let text = this.strings.get(addressText(start));
    if (text === undefined) {
      const { bytes } = this.locate(start, 1);
      const end = bytes.indexOf(0, start.offset);
      text = decodeText(bytes.subarray(start.offset, end < 0 ? undefined : end), TEXT_ENCODING);
      this.strings.set(addressText(start), text);
    }
    this.spend(text.length);
    return text;
  }
}
