import { createSHA1, type IHasher } from 'hash-wasm';
import { type Bytes, hasSignature, toHex, utf8 } from '../../../bytes/arrays';
import { toFailure } from '../../../bytes/errors';
import { MiB } from '../../../bytes/limits';
import { chunksOf, windowOn } from '../../../bytes/source';
import { createHasher } from '../../../codecs/checksums';
import type { ArchiveFinding } from '../../../model/archive';
import type { Job } from '../../../model/job';
import { Special, STRONG_SIGNATURE, WARCRAFT_SIGNATURE } from '../common/layout';
import { checkChunks } from '../entries/entry';
import { placesOf } from '../tables/header';
import { checkTable } from '../tables/locate';
import PUBLIC_KEYS from './public-keys.json' with { type: 'json' };
import type { MpqStorage } from './storage';

const { weak: WEAK_KEY, ...STRONG_KEYS } = PUBLIC_KEYS;
/** The public exponent is 2^16 + 1. */
const SQUARINGS = 16;

/** `(signature)` holds eight zeros, then the signature. */
const WEAK_PADDING = 8;
const WEAK_FILE_SIZE = WEAK_PADDING + 64;
/** PKCS #1 padding and the identifier of MD5. */
const WEAK_PREFIX = `01${'ff'.repeat(27)}003020300c06082a864886f70d020505000410`;

const STRONG_SIZE = STRONG_SIGNATURE.length + 256;
const STRONG_PREFIX = `0b${'bb'.repeat(235)}`;

export async function verifyArchive(storage: MpqStorage, job: Job): Promise<ArchiveFinding[]> {
  return [
    ...(await checkTables(storage)),
    ...(await checkWeakSignature(storage, job)),
    ...(await checkStrongSignature(storage, job)),
  ];
}

async function checkTables({ source, located: { header } }: MpqStorage): Promise<ArchiveFinding[]> {
  const { het, bet } = header.tables;
  const findings: ArchiveFinding[] = [];
  for (const place of placesOf(header)) {
    const hasChunkSums = header.md5ChunkSize > 0 && (place === het || place === bet);
    try {
      await checkTable(source, place);
      if (hasChunkSums) await checkChunks(source, place.offset, place.storedSize, header.md5ChunkSize);
    } catch (error) {
      const { kind, message } = toFailure(error);
      if (kind === 'unreadable') throw error;
      findings.push({
        severity: 'error',
        message: message.includes(place.label) ? message : `the ${place.label}: ${message}`,
      });
    }
  }
  return findings;
}

async function checkWeakSignature(storage: MpqStorage, job: Job): Promise<ArchiveFinding[]> {
  const entry = storage.names.ownerOf(Special.signature);
  if (entry === undefined || storage.sizeOf(entry) !== WEAK_FILE_SIZE) return [];
  const offset = storage.offsetOf(entry);
  const signature = (await storage.source.read(offset, WEAK_FILE_SIZE)).subarray(WEAK_PADDING);
  if (!signature.some(Boolean)) return [];
  const hasher = await createHasher('MD5');
  await hashSignedBytes(storage, hasher, job, offset);
  return signs(signature, WEAK_KEY, WEAK_PREFIX + hasher.digest())
    ? [{ severity: 'note', message: 'its weak signature is valid' }]
    : [
        {
          severity: 'warning',
          message: 'its weak signature does not match: the archive was changed after it was signed',
        },
      ];
}

async function checkStrongSignature(storage: MpqStorage, job: Job): Promise<ArchiveFinding[]> {
  const { base, archiveSize } = storage.located.header;
  const trailer = await storage.source.read(base + archiveSize, STRONG_SIZE);
  if (!hasSignature(trailer, STRONG_SIGNATURE)) return [];
  const signature = trailer.subarray(STRONG_SIGNATURE.length);
  const hasher = (await createSHA1()).init();
  await hashSignedBytes(storage, hasher, job);
  const state = hasher.save();
  const isValid = [storage.fileName.toUpperCase(), '', 'ARCHIVE'].some((tail) => {
    const digest = toHex(hasher.load(state).update(utf8(tail)).digest('binary').reverse());
    return Object.values(STRONG_KEYS).some((key) => signs(signature, key, STRONG_PREFIX + digest));
  });
  if (isValid) return [{ severity: 'note', message: "its strong signature is valid: it is Blizzard's, unchanged" }];
  const message =
    'its strong signature does not match: it was changed or, since a map is signed with its name, renamed';
  return [{ severity: 'warning', message }];
}

/** A weak signature lies among the bytes that it signs, at `blankOffset`, and counts as zeros. */
async function hashSignedBytes(
  { source, located }: MpqStorage,
  hasher: IHasher,
  job: Job,
  blankOffset = Infinity,
): Promise<void> {
  const { base, archiveSize } = located.header;
  const end = Math.min(base + archiveSize, source.size);
  let at = hasSignature(await source.read(0, WARCRAFT_SIGNATURE.length), WARCRAFT_SIGNATURE) ? 0 : base;
  for await (const chunk of chunksOf(windowOn(source, 0, end, 'the signed part'), 8 * MiB, at)) {
    job.signal.throwIfAborted();
    const blank = blankOffset - at;
    const holdsBlank = blank < chunk.length && blank + WEAK_FILE_SIZE > 0;
    hasher.update(holdsBlank ? chunk.slice().fill(0, Math.max(0, blank), blank + WEAK_FILE_SIZE) : chunk);
    at += chunk.length;
    job.progress(at, end);
  }
}

/** RSA. The signature is little-endian; the modulus and the expected message are big-endian hex. */
function signs(signature: Bytes, modulusHex: string, messageHex: string): boolean {
  const modulus = BigInt(`0x${modulusHex}`);
  const number = BigInt(`0x0${toHex(signature.toReversed())}`);
  let power = number;
  for (let step = 0; step < SQUARINGS; step++) power = (power * power) % modulus;
  return (power * number) % modulus === BigInt(`0x${messageHex}`);
}
