import { type Bytes, hasSignature, NO_BYTES } from '../../../bytes/arrays';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { extensionOf } from '../../../model/paths';
import type { EntryToSave } from '../../../model/saving';
import { ALIGNMENT, SIGNATURE, WARCRAFT_SIGNATURE } from '../common/layout';
import { isProgram, WARCRAFT_3 } from '../common/profiles';
import type { MpqStorage } from '../reading/storage';
import { signatureOffsets } from '../tables/header-search';
import { mapHeader } from './map-header';

const MAP_FILES = WARCRAFT_3.mapFiles ?? [];

/** Whether an archive for Warcraft III is a map or a campaign, and not the game's own data. */
export const isWarcraftMap = (entries: readonly EntryToSave[], base: MpqStorage | undefined): boolean =>
  WARCRAFT_3.extensions.includes(extensionOf(base?.fileName ?? '')) ||
  entries.some(({ path }) => MAP_FILES.includes(path.toLowerCase()));

/** What precedes the archive. A new map gets a header, and one that came without, as Reforged's do, stays so. */
export async function prefixFor(
  entries: readonly EntryToSave[],
  base: MpqStorage | undefined,
  isMap: boolean,
): Promise<Bytes> {
  const kept = base ? await prefixOf(base) : NO_BYTES;
  const wasMap = MAP_FILES.some((name) => base?.names.ownerOf(name) !== undefined);
  return isMap && !wasMap && kept.length === 0 ? mapHeader(entries, base?.fileName ?? '') : kept;
}

/** A map's header, a replay's user data or a program, without the false headers that a protector put among them. */
async function prefixOf({ source, isMap, located: { header, userData } }: MpqStorage): Promise<Bytes> {
  checkLimit('the size of what precedes the archive', header.base, LIMITS.pieceBytes);
  const prefix = (await source.read(0, header.base)).slice();
  for (const at of signatureOffsets(prefix)) if (at !== userData?.offset) prefix.fill(0, at, at + SIGNATURE.length);
  if (!isMap || userData || isProgram(prefix)) return prefix;
  return hasSignature(prefix, WARCRAFT_SIGNATURE) ? prefix.subarray(0, ALIGNMENT) : NO_BYTES;
}
