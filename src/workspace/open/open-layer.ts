import { ARCHIVE_FORMATS, formatNamedBy, loadDecoder, probeArchive, searchForArchive } from '../../archives';
import { checkTotalExpansion } from '../../archives/expansion';
import { recogniseAsset } from '../../assets';
import { hasSignature, toHex } from '../../bytes/arrays';
import { damaged, type RummageError, unsupported } from '../../bytes/errors';
import { checkLimit, LIMITS } from '../../bytes/limits';
import type { AssetFormat } from '../../model/asset';
import {
  type ArchiveFormat,
  type Candidate,
  type FormatOpenOptions,
  type GuessExtension,
  HEAD_SIZE,
} from '../../model/format';
import { baseName } from '../../model/paths';
import type { Host } from '../host';
import { type Input, Layer } from '../stack/layer';

export async function examine(input: Input, host: Host): Promise<Candidate> {
  const source = host.open(input.source);
  return { name: baseName(input.path), source, head: await source.read(0, HEAD_SIZE) };
}

export const assetFormatOf = ({ head, source, name }: Candidate): AssetFormat | undefined =>
  recogniseAsset({ head, size: source.size, path: name });

const guessExtension: GuessExtension = (head, size) => recogniseAsset({ head, size, path: '' })?.extensions[0];

export async function openAs(
  format: ArchiveFormat,
  input: Input,
  candidate: Candidate,
  options: FormatOpenOptions,
): Promise<Layer> {
  const archive = await (input.scan && format.scan
    ? format.scan(candidate, options, guessExtension)
    : format.open(candidate, options));
  checkLimit('the number of entries', archive.entries.count, LIMITS.entries);
  const nameBytes = archive.entries.names.lengths.reduce((sum, length) => sum + length, 0);
  checkLimit('the length of all names', nameBytes, LIMITS.nameBytes);
  checkTotalExpansion(archive.entries, candidate.source.size);
  return Object.assign(new Layer(input, await loadDecoder(format.id), archive), { secret: options.secret });
}

/** Opens a file that has to be an archive. */
export async function openLayer(input: Input, host: Host, options: FormatOpenOptions): Promise<Layer> {
  const candidate = await examine(input, host);
  const format =
    (await probeArchive(candidate)) ??
    (input.scan ? scannableByName(candidate) : undefined) ??
    (await searchForArchive(candidate, options.job));
  if (!format) throw notAnArchive(candidate);
  return openAs(format, input, candidate, options);
}

/** For a file whose header is lost too, so that only its name tells what it was. */
export function scannableByName({ name }: Candidate): ArchiveFormat | undefined {
  const format = formatNamedBy(name);
  return format?.scan && format;
}

/** What people most often drop by mistake. */
const PACKED_DOWNLOADS = { 'PK\x03\x04': 'ZIP', 'Rar!': 'RAR', '7z\xbc\xaf': '7-Zip', '\x1f\x8b': 'gzip' };

export function notAnArchive(candidate: Candidate): RummageError {
  const { head, name, source } = candidate;
  if (source.size === 0) return damaged('the file is empty (0 bytes). Copy or download it again');
  const packing = Object.entries(PACKED_DOWNLOADS).find(([signature]) => hasSignature(head, signature))?.[1];
  if (packing) return unsupported(`this is a ${packing} file, not a game archive. Unpack it and open what is inside`);

  const label = assetFormatOf(candidate)?.label;
  const found = label ? `its content is recognised as "${label}"` : `it starts with ${toHex(head.subarray(0, 8), ' ')}`;
  const named = formatNamedBy(name);
  const known = ARCHIVE_FORMATS.map((format) => format.label).join(', ');
  return unsupported(
    named
      ? `not a recognised archive: the name suggests ${named.label}, but ${found}. It is another kind of file, or cut short or damaged`
      : `not a recognised archive: ${found}. Rummage opens ${known}`,
  );
}
