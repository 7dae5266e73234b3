import { type Bytes, hexNumber, NO_BYTES, toHex, viewOf } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { concerning, damaged, unsupported } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { checkLimit, LIMITS, MiB } from '../../../bytes/limits';
import { loadChecksums } from '../../../codecs/checksums';
import { unpackOodle0 } from './compression/oodle0';
import { unpackOodle1 } from './compression/oodle1';
import { type Dialect, dialectOf, MAGIC_SIZE } from './magic';

export const GR2_HEADER = new Layout('the header', {
  magic: MAGIC_SIZE,
  headersSize: 'u32',
  reserved: 12,
  version: 'u32',
  fileSize: 'u32',
  crc: 'u32',
  tableOffset: 'u32',
  sectionCount: 'u32',
  rootTypeSection: 'u32',
  rootTypeOffset: 'u32',
  rootSection: 'u32',
  rootOffset: 'u32',
  typeTag: 'u32',
});
/** `tableOffset` counts from here. */
export const TABLE_BASE = 32;

export const SECTION = new Layout('the section table', {
  compression: 'u32',
  offset: 'u32',
  storedSize: 'u32',
  size: 'u32',
  alignment: 'u32',
  stop0: 'u32',
  stop1: 'u32',
  relocationsOffset: 'u32',
  relocationCount: 'u32',
  marshallingOffset: 'u32',
  marshallingCount: 'u32',
});

const CODECS = ['stored', 'Oodle0', 'Oodle1', 'BitKnit 1', 'BitKnit 2'];
const RELOCATION_SIZE = 12;
const MAX_SECTIONS = 1024;
/** The coders can spin out any length from a few bytes. Real files unpack to about twice their size. */
const MAX_EXPANSION = 100;
const ALWAYS_PLAUSIBLE_SIZE = 8 * MiB;

export interface Address {
  section: number;
  offset: number;
}

export interface Gr2Container extends Dialect {
  header: ReturnType<typeof GR2_HEADER.read>;
  sections: Section[];
  /** From the section table on: what the CRC covers. */
  body: Bytes;
}

/** Reads the header and the section table. Each section is unpacked when it is first needed. */
export function readContainer(file: Bytes): Gr2Container {
  const dialect = dialectOf(file);
  if (!dialect) {
    const found = file.length > 0 ? `starts with ${toHex(file.subarray(0, MAGIC_SIZE), ' ')}` : 'is empty';
    throw unsupported(`the signature of a Granny 2 file was expected, but this file ${found}`);
  }
  const header = GR2_HEADER.read(reorderWords(file.subarray(0, GR2_HEADER.size), dialect));
  if (header.version !== 6 && header.version !== 7) {
    throw unsupported(`this is a Granny file of version ${header.version}; versions 6 and 7 are supported`);
  }
  const body = file.subarray(TABLE_BASE + header.tableOffset);
  new Cursor(body, 'the file').expectRoomFor(header.sectionCount, SECTION.size, 'sections');
  checkLimit('the number of sections', header.sectionCount, MAX_SECTIONS);
  const table = reorderWords(body.subarray(0, header.sectionCount * SECTION.size), dialect);
  const sections = Array.from(
    { length: header.sectionCount },
    (_, index) => new Section(index, SECTION.read(table, index * SECTION.size), file, dialect),
  );
  const plausibleSize = ALWAYS_PLAUSIBLE_SIZE + file.length * MAX_EXPANSION;
  checkLimit('the unpacked size of all sections', unpackedSize(sections), Math.min(LIMITS.assetBytes, plausibleSize));
  return { ...dialect, header, sections, body };
}

export const unpackedSize = (sections: readonly Section[]): number =>
  sections.reduce((sum, { entry }) => sum + entry.size, 0);

/** Returns the warnings. */
export async function checkCrc({ header, body }: Gr2Container): Promise<string[]> {
  const found = (await loadChecksums()).crc32(body.subarray(0, header.fileSize - TABLE_BASE - header.tableOffset));
  if (found === header.crc) return [];
  return [
    `the CRC-32 is ${hexNumber(found, 8)}, but the header records ${hexNumber(header.crc, 8)}: the file may be damaged`,
  ];
}

/** Turns 32-bit words from the file's byte order to little-endian, or back. */
export function reorderWords(words: Bytes, { littleEndian }: Dialect): Bytes {
  return littleEndian ? words : words.map((_, at) => words[at ^ 3]);
}

export class Section {
  private unpacked?: DataView<ArrayBuffer>;
  private failure?: Error;
  private targets?: Map<number, Address>;

  constructor(
    private readonly index: number,
    readonly entry: ReturnType<typeof SECTION.read>,
    private readonly file: Bytes,
    private readonly dialect: Dialect,
  ) {}

  get codec(): string {
    return CODECS[this.entry.compression] ?? `codec ${this.entry.compression}`;
  }

  get view(): DataView<ArrayBuffer> {
    if (this.unpacked) return this.unpacked;
    if (this.failure) throw this.failure;
    try {
      const { buffer, byteOffset, length } = this.unpack();
      this.unpacked = new DataView(buffer, byteOffset, length);
      return this.unpacked;
    } catch (error) {
      this.failure = concerning(`section ${this.index}`, error);
      throw this.failure;
    }
  }

  get bytes(): Bytes {
    return new Uint8Array(this.view.buffer, this.view.byteOffset, this.view.byteLength);
  }

  /** Where the pointer at `offset` leads. Its own bytes are a left-over address and mean nothing. */
  pointerAt(offset: number): Address | undefined {
    this.targets ??= this.readRelocations();
    return this.targets.get(offset);
  }

  private readRelocations(): Map<number, Address> {
    const { relocationsOffset, relocationCount } = this.entry;
    const targets = new Map<number, Address>();
    if (relocationCount === 0) return targets;
    checkLimit(`the number of pointers in section ${this.index}`, relocationCount, LIMITS.entries);
    const what = `the pointer table of section ${this.index}`;
    const table = viewOf(new Cursor(this.file, what, relocationsOffset).bytes(relocationCount * RELOCATION_SIZE));
    const word = (at: number): number => table.getUint32(at, this.dialect.littleEndian);
    for (let at = 0; at < table.byteLength; at += RELOCATION_SIZE) {
      targets.set(word(at), { section: word(at + 4), offset: word(at + 8) });
    }
    return targets;
  }

  private unpack(): Bytes {
    const { offset, storedSize, size, stop0, stop1 } = this.entry;
    if (size === 0) return NO_BYTES;
    const stored = new Cursor(this.file, 'the file', offset).bytes(storedSize);
    switch (this.codec) {
      case 'stored':
        if (storedSize < size) throw damaged(`${size} bytes were expected, but only ${storedSize} are stored`);
        return stored.subarray(0, size);
      case 'Oodle0':
        return unpackOodle0(reorderWords(stored, this.dialect), [stop0, stop1, size]);
      case 'Oodle1':
        return unpackOodle1(stored, [stop0, stop1, size], this.dialect.littleEndian);
      default:
        throw unsupported(`it is packed with ${this.codec}, which is not supported; Oodle0 and Oodle1 are`);
    }
  }
}
