import { type Bytes, concat, hexNumber, NO_BYTES } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { damaged } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import type { Entries } from '../../../model/entries';
import { FILE_SIZE, MAX_NAME_LENGTH, RECORD_HEAD, RecordType } from './layout';

const TYPES: readonly number[] = Object.values(RecordType);
const FIRST_PRINTABLE = 0x20;

export const LONGEST_RECORD_HEAD = RECORD_HEAD.size + MAX_NAME_LENGTH + 1 + FILE_SIZE.size;

/** Whether unpacked bytes start with a record. Plain text and tar files may start with the right letter too. */
export function startsWithRecord(bytes: Bytes): boolean {
  if (bytes.length < RECORD_HEAD.size) return false;
  const { type, nameLength } = RECORD_HEAD.read(bytes);
  const name = bytes.subarray(RECORD_HEAD.size, RECORD_HEAD.size + nameLength);
  const firstControl = name.findIndex((byte) => byte < FIRST_PRINTABLE);
  return TYPES.includes(type) && nameLength > 1 && firstControl === nameLength - 1 && name[firstControl] === 0;
}

/** Lists the files of the unpacked stream as it passes by. */
export class RecordScanner {
  /** Where each file's content starts. */
  readonly offsets: number[] = [];
  hasEnded = false;
  /** How much of the stream has passed. */
  length = 0;
  private readonly sizes: number[] = [];
  private readonly nameStarts: number[] = [];
  private readonly nameLengths: number[] = [];
  private readonly names = new ByteBuilder();
  private nextRecord = 0;
  /** The start of a record that the last chunk cut in two. */
  private carried = NO_BYTES;

  get isBetweenRecords(): boolean {
    return this.nextRecord === this.length;
  }

  take(chunk: Bytes): void {
    const bytes = this.carried.length > 0 ? concat([this.carried, chunk]) : chunk;
    this.length += chunk.length;
    const position = this.length - bytes.length;
    while (!this.hasEnded && this.readRecord(bytes, this.nextRecord - position));
    this.carried = this.hasEnded ? NO_BYTES : bytes.subarray(this.nextRecord - position);
  }

  toEntries(): Entries {
    const sizes = Float64Array.from(this.sizes);
    const [starts, lengths] = [Uint32Array.from(this.nameStarts), Uint32Array.from(this.nameLengths)];
    const names = { bytes: this.names.finish(), starts, lengths };
    return { count: sizes.length, names, sizes, storedSizes: sizes, marks: new Uint16Array(sizes.length) };
  }

  /** False where the record's head is not all there yet. */
  private readRecord(bytes: Bytes, at: number): boolean {
    const nameStart = at + RECORD_HEAD.size;
    if (nameStart > bytes.length) return false;
    const { type, nameLength } = RECORD_HEAD.read(bytes, at);
    if (!TYPES.includes(type)) {
      throw damaged(
        `the record at unpacked offset ${this.nextRecord} has type ${hexNumber(type, 2)}, where f, d or e was expected`,
      );
    }
    const nameEnd = nameStart + nameLength;
    const headEnd = nameEnd + (type === RecordType.file ? FILE_SIZE.size : 0);
    if (headEnd > bytes.length) return false;
    this.nextRecord += headEnd - at;
    this.hasEnded = type === RecordType.end;
    if (type === RecordType.file) this.addFile(bytes.subarray(nameStart, nameEnd), FILE_SIZE.read(bytes, nameEnd).size);
    return true;
  }

  private addFile(terminatedName: Bytes, size: number): void {
    const end = terminatedName.indexOf(0);
    const name = end < 0 ? terminatedName : terminatedName.subarray(0, end);
    checkLimit('the number of entries', this.sizes.length + 1, LIMITS.entries);
    checkLimit('the length of all names', this.names.length + name.length, LIMITS.nameBytes);
    this.nameStarts.push(this.names.length);
    this.nameLengths.push(name.length);
    this.names.bytes(name);
    this.offsets.push(this.nextRecord);
    this.sizes.push(size);
    this.nextRecord += size;
  }
}
