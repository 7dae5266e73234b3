import { hasSignature } from '../../../bytes/arrays';
import { Mark } from '../../../model/entries';
import { foldPath, withoutExtension } from '../../../model/paths';
import type { EntryToSave, SaveRequest } from '../../../model/saving';
import { plural } from '../../../model/wording';
import { Special, STRONG_SIGNATURE } from '../common/layout';
import type { MpqStorage } from '../reading/storage';
import type { FileId } from './recipe';

const DIABLO_2_TABLE = /^data\/global\/excel\/[^/]+\.txt$/;

/** What the user should know about a save. */
export async function notesFor(
  { entries }: SaveRequest,
  steps: readonly { item: EntryToSave; id: FileId }[],
  base: MpqStorage | undefined,
): Promise<string[]> {
  const decoys = entries.filter(({ marks }) => marks & Mark.decoy).length;
  const foreign = steps.find(
    ({ item, id }) => (!item.from || item.from.isRenamed) && id.name?.some((byte) => byte >= 0x80),
  );
  const notes = [];
  if (decoys > 0) notes.push(`${plural(decoys, 'decoy')} that the game never reads will be left out`);
  if (foreign) {
    // A name in another code page than the archive's cannot be shown.
    const names = foreign.item.path.includes('\ufffd') ? 'some names' : `names such as ${foreign.item.path}`;
    notes.push(`${names} have letters outside ASCII, which older games may not find`);
  }
  if (base?.shared.container)
    notes.push(`it is saved as a plain MPQ, without its ${base.shared.container.kind} container`);
  if (base && (await isSigned(base))) notes.push('its signature is dropped, since any change voids it');
  return [...notes, ...uncompiledNotes(entries)];
}

async function isSigned({ names, source, located: { header } }: MpqStorage): Promise<boolean> {
  const trailer = await source.read(header.base + header.archiveSize, STRONG_SIGNATURE.length);
  return names.ownerOf(Special.signature) !== undefined || hasSignature(trailer, STRONG_SIGNATURE);
}

/** Names the changed tables of Diablo II whose compiled form has not changed with them. */
function uncompiledNotes(entries: readonly EntryToSave[]): string[] {
  const changed = entries.filter(({ from, marks }) => !(marks & Mark.deletion) && (!from?.isIntact || from.isRenamed));
  const paths = new Set(changed.map(({ path }) => foldPath(path)));
  const tables = changed.filter(({ path }) => {
    const folded = foldPath(path);
    return DIABLO_2_TABLE.test(folded) && !paths.has(`${withoutExtension(folded)}.bin`);
  });
  if (tables.length === 0) return [];
  const others = tables.length > 1 ? ` and ${plural(tables.length - 1, 'other table')}` : '';
  return [
    `${tables[0].path}${others} changed, but Diablo II reads the .bin of the same name. Start the game once with -direct -txt to make that anew, and add it`,
  ];
}
