import { type Bytes, hasSignature, toHex } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, invalid, unsupported } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { loadChecksums } from '../../../codecs/checksums';
import { checkExpansion } from '../codecs/methods';
import { expandZeroRuns } from '../codecs/sparse';

const PATCH = new Layout('the patch', {
  signature: 4,
  unpackedSize: 'u32',
  sizeBefore: 'u32',
  sizeAfter: 'u32',
  md5Signature: 4,
  md5Size: 'u32',
  md5Before: 16,
  md5After: 16,
  transformSignature: 4,
  transformSize: 'u32',
  kind: 4,
});

const BSDIFF = new Layout('the BSD0 patch', { signature: 8, controlSize: 'u64', diffSize: 'u64', sizeAfter: 'u64' });
const BACKWARDS = 0x80000000;

export async function applyPatch(base: Bytes | undefined, patch: Bytes): Promise<Bytes> {
  const { signature, kind, unpackedSize, md5Before, md5After } = PATCH.read(patch);
  if (!hasSignature(signature, 'PTCH')) throw damaged(`the patch starts with ${toHex(signature, ' ')}, not with PTCH`);
  const { hex } = await loadChecksums();
  let result = patch.subarray(PATCH.size);

  if (hasSignature(kind, 'BSD0')) {
    if (!base) throw invalid('it is a patch, and no archive below has the file. Open the archive that it updates');
    const found = hex('MD5', base);
    if (found !== toHex(md5Before)) {
      throw invalid(
        `it patches a file with the MD5 ${toHex(md5Before)}, but the one below has ${found}. An update in between is missing or out of order`,
      );
    }
    result = applyBsdiff(base, unpackPayload(result, unpackedSize - PATCH.size));
  } else if (!hasSignature(kind, 'COPY')) {
    throw unsupported(`the patch is of the kind ${toHex(kind, ' ')}, where COPY or BSD0 was expected`);
  }
  const found = hex('MD5', result);
  if (found !== toHex(md5After)) {
    throw damaged(`the patched file has the MD5 ${found}, but the patch records ${toHex(md5After)}`);
  }
  return result;
}

function unpackPayload(stored: Bytes, size: number): Bytes {
  if (stored.length >= size) return stored;
  checkExpansion(stored.length, size);
  checkLimit('the unpacked size of the patch', size, LIMITS.pieceBytes);
  const payload = new Uint8Array(size);
  expandZeroRuns(stored, payload, 1);
  return payload;
}

/** Each step adds differences to old bytes, inserts new ones, and moves within the old file. */
function applyBsdiff(base: Bytes, payload: Bytes): Bytes {
  const { signature, controlSize, diffSize, sizeAfter } = BSDIFF.read(payload);
  if (!hasSignature(signature, 'BSDIFF40')) throw damaged('the BSD0 patch does not start with BSDIFF40');
  const extras = new Cursor(payload, 'the BSD0 patch', BSDIFF.size);
  const steps = new Cursor(extras.bytes(controlSize), "the patch's list of steps");
  extras.expectRoomFor(sizeAfter, 1, 'bytes of output');
  const diffs = new Cursor(extras.bytes(diffSize), "the patch's list of differences");

  const output = new Uint8Array(sizeAfter);
  for (let written = 0, from = 0; written < sizeAfter;) {
    const diff = diffs.bytes(steps.u32());
    const extra = extras.bytes(steps.u32());
    const move = steps.u32();
    if (written + diff.length + extra.length > sizeAfter) {
      throw damaged(`the patch gives more than the stated ${sizeAfter} bytes`);
    }
    for (let at = 0; at < diff.length; at++) output[written++] = diff[at] + (base[from++] ?? 0);
    output.set(extra, written);
    written += extra.length;
    from += move >= BACKWARDS ? BACKWARDS - move : move;
  }
  return output;
}
