import type { Bytes } from '../../../bytes/arrays';
import { concerning, damaged, unsupported, withPartial } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { type ByteSource, lengthWithin, readExactly, windowOn, withHeldRange } from '../../../bytes/source';
import { decodeLz4 } from '../../../codecs/lz4';
import { inflate } from '../../../codecs/zlib';
import { type ArcPlan, type ArcShared, Kind, PART } from './layout';

interface Part extends ReturnType<typeof PART.read> {
  /** Its place in the content. */
  start: number;
  number: number;
}

export async function openArcEntry(source: ByteSource, plan: ArcPlan, shared: ArcShared): Promise<ByteSource> {
  if (plan.kind === Kind.stored) return windowOn(source, plan.offset, plan.size, 'the entry');
  const parts = listParts(plan, shared);
  // A viewer asks for many small ranges of one part.
  let latest: { part: Part; content: Bytes } | undefined;

  return {
    size: plan.size,
    async read(offset, wanted) {
      const length = lengthWithin(plan.size, offset, wanted);
      const needed = parts.filter(
        ({ start, originalLength }) => start < offset + length && start + originalLength > offset,
      );
      if (needed.length === 1) {
        const [part] = needed;
        const content = latest?.part === part ? latest.content : await decodePart(source, part, shared);
        latest = { part, content };
        return content.subarray(offset - part.start, offset - part.start + length);
      }
      checkLimit('the size', length, LIMITS.pieceBytes);
      const held = await holdTogether(source, needed);
      const range = new Uint8Array(length);
      for (const part of needed) {
        const content = await decodePart(held, part, shared).catch((error) => {
          throw offset === 0 && part.start > 0 ? withPartial(error, range.subarray(0, part.start)) : error;
        });
        const skipped = Math.max(0, offset - part.start);
        range.set(content.subarray(skipped, offset + length - part.start), part.start + skipped - offset);
      }
      return range;
    },
  };
}

export function listParts({ kind, firstPart, partCount, size }: ArcPlan, { partTable }: ArcShared): Part[] {
  if (kind !== Kind.inParts) {
    throw unsupported(`the entry is of kind ${kind}, where 1 (stored) or 3 (in parts) was expected`);
  }
  const available = Math.floor(partTable.length / PART.size);
  if (partCount > 0 && firstPart + partCount > available) {
    throw damaged(`the entry needs parts ${firstPart} to ${firstPart + partCount - 1}, but there are ${available}`);
  }
  let start = 0;
  const parts = Array.from({ length: partCount }, (_, index) => {
    const part = { ...PART.read(partTable, (firstPart + index) * PART.size), start, number: index + 1 };
    start += part.originalLength;
    return part;
  });
  if (start !== size) throw damaged(`the entry's parts hold ${start} bytes, not the stated ${size}`);
  return parts;
}

/** Fetches parts that lie end to end, as they do in every real file, with one read. */
async function holdTogether(source: ByteSource, parts: readonly Part[]): Promise<ByteSource> {
  const start = parts[0]?.offset ?? 0;
  let end = start;
  for (const part of parts) {
    if (part.offset !== end) return source;
    end += part.storedLength;
  }
  return end - start > LIMITS.pieceBytes ? source : withHeldRange(source, start, await source.read(start, end - start));
}

async function decodePart(source: ByteSource, part: Part, { codec }: ArcShared): Promise<Bytes> {
  try {
    const stored = await readExactly(source, part.offset, part.storedLength, 'its data');
    if (part.storedLength === part.originalLength) {
      // Titan Quest's packer always deflates, so there a tie may be chance.
      return codec === 'zlib' ? await inflate(stored, part.originalLength).catch(() => stored) : stored;
    }
    if (codec === 'zlib') return await inflate(stored, part.originalLength);
    return decodeLz4(stored, part.originalLength).slice();
  } catch (error) {
    const failure = concerning(`part ${part.number}`, error);
    // What a later part held is not the start of the content.
    throw part.start === 0 ? failure : withPartial(failure, undefined);
  }
}
