import { type Bytes, NO_BYTES, toHex } from '../../../bytes/arrays';
import { damaged, locked, RummageError, toFailure, unsupported } from '../../../bytes/errors';
import { LIMITS, MiB } from '../../../bytes/limits';
import { type ByteSource, memorySource } from '../../../bytes/source';
import { inflatingSource } from '../../../codecs/inflating-source';
import { unpackLzma } from '../../../codecs/lzma';
import { hasZlibHeader, inflate, inflateUnsized } from '../../../codecs/zlib';
import { readContent } from '../../../model/content';
import type { EntryContent, ReadContext } from '../../../model/format';
import type { GrfPlan, GrfShared } from './layout';
import { unpackLzss } from './lzss';
import { findPacking, LZMA_HEAD, mayBeCiphertext, mayBeStored, type Packing, statedMethod, streamOf } from './packing';

/** A larger zlib entry is inflated as far as it is read. */
const MAX_WHOLE_SIZE = 32 * MiB;

const isHuge = ({ size, length }: GrfPlan): boolean => Math.max(size, length) > MAX_WHOLE_SIZE;

/** Opens an entry of a GRF or a THOR. */
export async function openGrfEntry(
  source: ByteSource,
  plan: GrfPlan,
  shared: GrfShared,
  context?: ReadContext,
): Promise<EntryContent> {
  const method = statedMethod(plan);
  if (method === 'empty') return memorySource(NO_BYTES);
  if (method === 'protected') {
    throw unsupported("the entry is protected by Gravity's own encryption, which only the game's client can read");
  }
  const stream = streamOf(source, plan);
  if (method) return unpack({ method, stream }, plan, shared, context);

  // Nearly every entry is a small and intact zlib stream, so that case is tried first.
  if (!isHuge(plan)) {
    const packed = await stream.read(0, stream.size);
    const content =
      hasZlibHeader(packed) && (await inflate(packed, plan.size, context?.allocate).catch(() => undefined));
    if (content) return { ...memorySource(content), zlibStream: packed.subarray(0, plan.packed) };
  }

  const packing = await findPacking(source, plan, shared);
  if (packing.method === 'stored' && (await mayBeCiphertext(stream))) {
    context?.warn(
      "it is given as stored, but may be encrypted with a server's key: it looks random, and nothing tells which it is. If there is a key, give it",
    );
  }
  try {
    return await unpack(packing, plan, shared, context);
  } catch (error) {
    if (toFailure(error).kind === 'unreadable' || !(await mayBeStored(source, plan, shared))) throw error;
    // A stored file may only look like LZMA, or be a zlib stream itself, as guild emblems are.
    if (packing.method === 'zlib' && !isIntactZlib(await readContent(stream))) throw error;
    return unpack({ method: 'stored', stream }, plan, shared);
  }
}

async function unpack(
  { method, stream }: Packing,
  plan: GrfPlan,
  { key }: GrfShared,
  context?: ReadContext,
): Promise<ByteSource> {
  const { size } = plan;
  switch (method) {
    case 'stored':
      if (stream.size < size) throw damaged(`the entry takes up ${stream.size} bytes, not the stated ${size}`);
      return stream;
    case 'zlib':
      return isHuge(plan)
        ? inflatingSource(stream, size, context?.takeTurn)
        : memorySource(await inflate(await readContent(stream), size));
    case 'LZSS':
      return memorySource(unpackLzss(await readContent(stream), size));
    case 'LZMA':
      return memorySource(await unpackLzmaEntry(await readContent(stream), size));
    case 'locked':
      throw locked(
        key
          ? 'the entry is encrypted with another key than the one given, or damaged'
          : "the entry is encrypted with a server's key, or damaged. Give the server's password or .grfkey file to read it",
      );
    default: {
      const found = toHex(await stream.read(0, 4), ' ') || 'nothing';
      throw damaged(`the entry should start as a zlib or LZMA stream, but starts with ${found}`);
    }
  }
}

async function unpackLzmaEntry(packed: Bytes, size: number): Promise<Bytes> {
  const content = await unpackLzma(LZMA_HEAD.read(packed).properties, packed.subarray(LZMA_HEAD.size), size);
  if (content.length < size) throw damaged(`the LZMA stream holds ${content.length} bytes, not the stated ${size}`);
  return content;
}

function isIntactZlib(bytes: Bytes): boolean {
  try {
    inflateUnsized(bytes, LIMITS.assetBytes);
    return true;
  } catch (error) {
    return error instanceof RummageError && error.kind === 'too-large';
  }
}
