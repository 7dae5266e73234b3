import { ARCHIVE_FORMATS } from '../../archives';
import { invalid } from '../../bytes/errors';
import type { Saver, SaveVariety } from '../../model/saving';

export interface SavableKind {
  /** The id of the format. */
  format: string;
  saver: Saver;
  variety: SaveVariety;
}

/** Every kind of archive that can be saved. */
export async function loadKinds(): Promise<SavableKind[]> {
  const savers = await Promise.all(ARCHIVE_FORMATS.map((format) => format.loadSaver?.()));
  return savers.flatMap(
    (saver, index) => saver?.varieties.map((variety) => ({ format: ARCHIVE_FORMATS[index].id, saver, variety })) ?? [],
  );
}

export async function loadKind(id: string): Promise<SavableKind> {
  const kind = (await loadKinds()).find(({ variety }) => variety.id === id);
  if (!kind) throw invalid(`there is no kind of archive named ${id}`);
  return kind;
}
