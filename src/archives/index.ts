import { type ArchiveFormat, Bid, type Candidate, type EntryDecoder } from '../model/format';
import type { Job } from '../model/job';
import { extensionOf } from '../model/paths';
import { arc } from './crate/arc';
import { arz } from './crate/arz';
import { grf } from './gravity/grf';
import { rgz } from './gravity/rgz';
import { thor } from './gravity/thor';
import { loose } from './loose';
import { mpq } from './mpq';

export const ARCHIVE_FORMATS: readonly ArchiveFormat[] = [arz, arc, grf, thor, rgz, mpq];

export const KEY_EXTENSIONS = [...new Set(ARCHIVE_FORMATS.flatMap(({ keyExtension }) => keyExtension ?? []))];

/** The promises are kept, since `import()` is too slow to call for each entry. */
const decoders: Record<string, Promise<EntryDecoder>> = { [loose.id]: Promise.resolve(loose) };

export function loadDecoder(id: string): Promise<EntryDecoder> {
  const format = ARCHIVE_FORMATS.find((format) => format.id === id);
  if (format) decoders[id] ??= format.loadReader().then((reader) => ({ ...format, ...reader }));
  return decoders[id];
}

export const loadDecoders = (): Promise<EntryDecoder[]> =>
  Promise.all(ARCHIVE_FORMATS.map(({ id }) => loadDecoder(id)));

export const formatNamedBy = (name: string): ArchiveFormat | undefined =>
  ARCHIVE_FORMATS.find(({ extensions, partSize }) =>
    extensions.includes(extensionOf(partSize ? name.replace(/\.0$/, '') : name)),
  );

/** The format that bids highest on the bytes. The one that the name suggests wins a tie. */
export async function probeArchive(candidate: Candidate): Promise<ArchiveFormat | undefined> {
  const named = formatNamedBy(candidate.name);
  let [winner, best]: [ArchiveFormat | undefined, Bid] = [undefined, Bid.none];
  for (const format of new Set(named ? [named, ...ARCHIVE_FORMATS] : ARCHIVE_FORMATS)) {
    const bid = await format.probe(candidate);
    if (bid === Bid.certain) return format;
    if (bid > best) [winner, best] = [format, bid];
  }
  return winner;
}

/** For a file that no format bid on: an archive may lie anywhere inside it. */
export async function searchForArchive(candidate: Candidate, job: Job): Promise<ArchiveFormat | undefined> {
  for (const format of ARCHIVE_FORMATS) if (await format.search?.(candidate, job)) return format;
  return undefined;
}
