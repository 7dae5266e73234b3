import { allocateFresh } from '../../../bytes/arena';
import { type Bytes, NO_BYTES, viewOf } from '../../../bytes/arrays';
import { damaged, toFailure, withPartial } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { type ByteSource, lengthWithin, readExactly } from '../../../bytes/source';
import { type Checksums, joinAdler32, loadChecksums, sumAsHex } from '../../../codecs/checksums';
import type { ReadContext } from '../../../model/format';
import { BETA_METHODS, METHODS, unpackTable } from '../codecs/methods';
import type { Unpacked } from '../codecs/unpacked';
import { decrypt } from '../common/cipher';
import { Flag, Method, type MpqPlan, type MpqShared } from '../common/layout';
import { type SectorMap, sectorStart } from './sector-map';

const UNRECORDED_SUMS = [0, 0xffffffff];

/** Adler-32 as if started from 0 and not from 1. */
export const sectorChecksum = ({ adler32 }: Checksums, sector: Uint8Array): number =>
  joinAdler32(0, adler32(sector), sector.length);

type SectorCheck = (index: number, sector: Uint8Array) => void;

/** An entry's content. A read unpacks the sectors it touches, and no others. */
export class SectorReader implements ByteSource {
  readonly size: number;
  /** The packing methods met so far. */
  readonly methodNames = new Set<string>();
  /** A sector can be as large as the entry, and is then read in many pieces. */
  private recent?: { index: number; bytes: Promise<Bytes> };
  private check?: Promise<SectorCheck | undefined>;
  private filled?: { sectors: Set<number>; bytes: number };
  private warned?: Set<string>;

  constructor(
    private readonly source: ByteSource,
    private readonly plan: MpqPlan,
    private readonly map: SectorMap,
    private readonly shared: MpqShared,
    private readonly context: ReadContext,
  ) {
    this.size = plan.size;
  }

  async read(offset: number, wanted: number): Promise<Bytes> {
    const length = lengthWithin(this.size, offset, wanted);
    if (length === 0) return NO_BYTES;
    const { sectorSize } = this.map;
    const first = Math.floor(offset / sectorSize);
    const end = Math.ceil((offset + length) / sectorSize);
    const skipped = offset - first * sectorSize;
    if (end > first + 1) return (await this.unpack(first, end)).subarray(skipped, skipped + length);
    if (this.recent?.index !== first) this.recent = { index: first, bytes: this.unpack(first, end) };
    return (await this.recent.bytes).subarray(skipped, skipped + length);
  }

  private async unpack(first: number, end: number): Promise<Bytes> {
    const { sectorSize, key, offset, checksumsSize } = this.map;
    const length = Math.min(end * sectorSize, this.size) - first * sectorSize;
    checkLimit('the size to unpack at once', length, LIMITS.pieceBytes);
    const start = sectorStart(this.map, first);
    let stored = await this.source.read(offset + start, sectorStart(this.map, end) - start);
    if (key !== undefined) stored = stored.slice();
    if (checksumsSize > 0) this.check ??= this.loadCheck();
    const check = this.check && (await this.check);
    const methods = this.shared.isStarCraftBeta ? BETA_METHODS : METHODS;
    const hasMethodByte = (this.plan.flags & Flag.compressed) !== 0;

    const output = (this.context.allocate ?? allocateFresh)(length);
    let index = first;
    let written = 0;
    try {
      for (; index < end; index++) {
        written = 0;
        const from = sectorStart(this.map, index) - start;
        const storedLength = sectorStart(this.map, index + 1) - start - from;
        const sector = stored.subarray(from, from + storedLength);
        const target = output.subarray((index - first) * sectorSize, (index - first + 1) * sectorSize);
        if (key !== undefined) decrypt(sector, key + index);
        check?.(index, sector);

        if (storedLength >= target.length || sector.length === 0) {
          target.set(sector.subarray(0, target.length));
          if (sector.length < target.length)
            this.checkUnpacked(index, { end: 'cut', written: sector.length }, target.length);
          continue;
        }
        const mask = hasMethodByte ? sector[0] : Method.pkware;
        const { name, unpack } = methods.loaded[mask] ?? (await methods.load(mask));
        this.methodNames.add(name);
        // The common codecs are synchronous, and waiting on each of their sectors would slow them down.
        const running = unpack(hasMethodByte ? sector.subarray(1) : sector, target);
        const result = running instanceof Promise ? await running : running;
        written = result.written;
        if (result.end !== 'complete' || result.written < target.length)
          this.checkUnpacked(index, result, target.length, name);
      }
    } catch (error) {
      throw withPartial(error, first === 0 ? output.subarray(0, index * sectorSize + written) : undefined);
    }
    return output;
  }

  /** Throws for a sector that unpacked badly, unless it is in a map and the games accept that fault. */
  private checkUnpacked(index: number, { end, written }: Unpacked, length: number, method = 'stored'): void {
    const { fillAllowance } = this.plan;
    const subject = `sector ${index} (${method})`;
    if (end === 'damaged') throw damaged(`${subject} is damaged after ${written} of ${length} bytes`);
    if (written < length) {
      this.filled ??= { sectors: new Set(), bytes: 0 };
      if (!this.filled.sectors.has(index)) this.filled.bytes += length - written;
      this.filled.sectors.add(index);
      if (this.filled.bytes > fillAllowance || end === 'bad-checksum') {
        throw damaged(`${subject} holds ${written} bytes, not the stated ${length}`);
      }
      this.warn('a sector unpacks to less than its stated size, and is filled with zeros as in the game');
    } else if (end === 'full') {
      if (fillAllowance === 0) throw damaged(`${subject} holds more than the stated ${length} bytes`);
      this.warn('a sector unpacks to more than its stated size, and is cut as in the game');
    } else if (end === 'bad-checksum') {
      // In a map a wrong sum is no error: protectors put wrong sums on intact data, and the game reads it.
      if (fillAllowance === 0) throw damaged(`${subject} does not match its Adler-32 checksum`);
      this.warn("a sector's zlib checksum is wrong. The game ignores that, but the content may be damaged");
    } else {
      this.warn(`a sector's ${method} data lacks its end, so it could not be checked`);
    }
  }

  private warn(message: string): void {
    this.warned ??= new Set();
    if (!this.warned.has(message)) this.context.warn(message);
    this.warned.add(message);
  }

  private async loadCheck(): Promise<SectorCheck | undefined> {
    const { offset, storedSize, checksumsSize, sectorSize } = this.map;
    const size = Math.ceil(this.size / sectorSize) * 4;
    const what = 'the list of sector checksums';
    let sums: DataView;
    try {
      const stored = await readExactly(this.source, offset + storedSize, Math.min(checksumsSize, size), what);
      sums = viewOf(await unpackTable(stored, size, what));
    } catch (error) {
      const { kind, message } = toFailure(error);
      if (kind !== 'damaged') throw error;
      this.warn(`the content could not be checked: ${message}`);
      return undefined;
    }
    const checksums = await loadChecksums();
    return (index, sector) => {
      const expected = sums.getUint32(index * 4, true);
      const found = UNRECORDED_SUMS.includes(expected) ? expected : sectorChecksum(checksums, sector);
      if (found !== expected) {
        throw damaged(
          `sector ${index} has the checksum ${sumAsHex(found)}, but the archive records ${sumAsHex(expected)}`,
        );
      }
    };
  }
}
