import type { ByteBuilder } from '../../bytes/builder';

// Nothing is deflated here, since that would take several times as long as the rest of an export. A member is either
// stored, or has the deflate stream that its archive held.

const LOCAL_HEADER = 0x04034b50;
const DESCRIPTOR = 0x08074b50;
const CENTRAL_HEADER = 0x02014b50;
const END_64 = 0x06064b50;
const END_64_LOCATOR = 0x07064b50;
const END = 0x06054b50;
const EXTRA_64 = 1;
const VERSION = 20;
const VERSION_64 = 45;
const MADE_ON_UNIX = 3 << 8;
const ORDINARY_FILE = 0o100644 * 2 ** 16;
const HAS_DESCRIPTOR = 1 << 3;
const UTF8_NAME = 1 << 11;
const STORED = 0;
const DEFLATED = 8;
const MAX_32 = 0xffffffff;
const MAX_16 = 0xffff;

export interface ZipMember {
  path: string;
  crc: number;
  size: number;
  /** The size of its data, where that is a deflate stream. */
  deflatedSize?: number;
  /** The offset of its local header. */
  offset: number;
  /** Whether its checksum and size follow the data, because they were not known before. */
  streamed?: boolean;
}

export function dosTime(date: Date): number {
  const day = ((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate();
  return day * 2 ** 16 + ((date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1));
}

const encoder = new TextEncoder();
const nameBuffer = new Uint8Array(MAX_16);

/** Valid until the next call. One buffer is reused, because browsers free the encoder's arrays only in a full collection. */
const nameOf = ({ path }: ZipMember): Uint8Array =>
  nameBuffer.subarray(0, encoder.encodeInto(path, nameBuffer).written);

const flagsOf = ({ streamed }: ZipMember): number => UTF8_NAME | (streamed ? HAS_DESCRIPTOR : 0);

const methodOf = ({ deflatedSize }: ZipMember): number => (deflatedSize === undefined ? STORED : DEFLATED);

export function writeLocalHeader(out: ByteBuilder, member: ZipMember, time: number): void {
  const name = nameOf(member);
  const size = member.streamed ? MAX_32 : member.size;
  out.u32(LOCAL_HEADER).u16(member.streamed ? VERSION_64 : VERSION);
  out
    .u16(flagsOf(member))
    .u16(methodOf(member))
    .u32(time)
    .u32(member.crc)
    .u32(member.deflatedSize ?? size)
    .u32(size);
  out.u16(name.length).u16(member.streamed ? 20 : 0);
  out.bytes(name);
  if (member.streamed) out.u16(EXTRA_64).u16(16).zeros(16);
}

export function writeDescriptor(out: ByteBuilder, { crc, size }: ZipMember): void {
  out.u32(DESCRIPTOR).u32(crc).u64(size).u64(size);
}

export function writeCentralHeader(out: ByteBuilder, member: ZipMember, time: number): void {
  const { crc, size, deflatedSize = size, offset, streamed } = member;
  const name = nameOf(member);
  const is64 = streamed || offset >= MAX_32;
  const narrow = (value: number): number => (is64 ? MAX_32 : value);
  out.u32(CENTRAL_HEADER).u16(MADE_ON_UNIX | VERSION_64);
  out.u16(is64 ? VERSION_64 : VERSION);
  out.u16(flagsOf(member)).u16(methodOf(member)).u32(time).u32(crc).u32(narrow(deflatedSize)).u32(narrow(size));
  out.u16(name.length).u16(is64 ? 28 : 0);
  // No comment, the first disk, no internal attributes.
  out.zeros(6).u32(ORDINARY_FILE).u32(narrow(offset)).bytes(name);
  if (is64) out.u16(EXTRA_64).u16(24).u64(size).u64(deflatedSize).u64(offset);
}

/** What follows a central directory of `count` members and `size` bytes that stands at `offset`. */
export function writeEnd(out: ByteBuilder, count: number, offset: number, size: number): void {
  if (count >= MAX_16 || offset + size >= MAX_32) {
    out.u32(END_64).u64(44).u16(VERSION_64).u16(VERSION_64).zeros(8).u64(count).u64(count).u64(size).u64(offset);
    out.u32(END_64_LOCATOR).zeros(4);
    out.u64(offset + size).u32(1);
  }
  const shortCount = Math.min(count, MAX_16);
  out
    .u32(END)
    .zeros(4)
    .u16(shortCount)
    .u16(shortCount)
    .u32(Math.min(size, MAX_32))
    .u32(Math.min(offset, MAX_32))
    .zeros(2);
}
