import { utf8 } from '../../../bytes/arrays';
import { damaged, RummageError } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import { type ByteSource, readExactly } from '../../../bytes/source';
import { loadChecksums } from '../../../codecs/checksums';
import type { Candidate } from '../../../model/format';
import type { Job } from '../../../model/job';
import { GENERAL, MAP_PROFILES, type Profile, statedProfile } from '../common/profiles';
import { readClassicTables } from './classic-tables';
import type { MpqDirectory } from './directory';
import { HashIndex } from './hash-index';
import type { MpqHeader, TablePlace } from './header';
import { type FoundHeader, HeaderSearch } from './header-search';

/** An archive's tables, as the game that it was made for reads them. */
export interface Located extends FoundHeader {
  profile: Profile;
  directory: MpqDirectory;
  index: HashIndex;
}

/** The value of `work`, or the error with which the file refused it. */
async function orRefusal<T>(work: Promise<T>): Promise<T | RummageError> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof RummageError && error.kind !== 'unreadable') return error;
    throw error;
  }
}

/** The name is only a first guess at the profile: a map is known by the files it holds. */
export async function locate(candidate: Candidate, job: Job): Promise<Located> {
  const { source, head } = candidate;
  const search = new HeaderSearch(source, head, job);
  const readAs = async (profile: Profile): Promise<Located> => {
    const found = await search.find(profile);
    const directory = await readDirectory(source, found.header, profile);
    return { ...found, profile, directory, index: new HashIndex(directory) };
  };

  const stated = statedProfile(candidate);
  const first = await orRefusal(readAs(stated));
  if (!(first instanceof RummageError)) {
    if (isMapOf(stated, first)) return first;
    const mayBeMap = first.header.version === 1 && MAP_PROFILES.some((profile) => isMapOf(profile, first));
    if (!stated.mapFiles && isOrdinary(first) && !mayBeMap) return first;
  }
  for (const profile of MAP_PROFILES.filter((other) => other !== stated)) {
    const map = await orRefusal(readAs(profile));
    if (!(map instanceof RummageError) && isMapOf(profile, map)) return map;
  }
  const general = stated === GENERAL ? first : await orRefusal(readAs(GENERAL));
  if (!(general instanceof RummageError) && (first instanceof RummageError || isOrdinary(general))) return general;
  if (first instanceof RummageError) throw first;
  return first;
}

const isMapOf = ({ mapFiles = [] }: Profile, { index }: Located): boolean =>
  mapFiles.some((name) => index.entriesNamed(utf8(name)).length > 0);

const isOrdinary = ({ header, directory }: Located): boolean =>
  header.isRegular && directory.oddities.length === 0 && directory.blockIndexes.length > 0;

/** The classic tables come first, since only they know locales. */
async function readDirectory(source: ByteSource, header: MpqHeader, profile: Profile): Promise<MpqDirectory> {
  const { hash, block, het, bet } = header.tables;
  const readClassic = (): Promise<MpqDirectory> => readClassicTables(source, header, profile.mapFiles !== undefined);
  const checked = async (places: TablePlace[], read: () => Promise<MpqDirectory>): Promise<MpqDirectory> => {
    for (const place of places) await checkTable(source, place);
    return read();
  };
  if (!het || !bet) return checked([hash, block], readClassic);

  const hasClassic = header.slotCount > 0 && header.blockCount > 0;
  const classic = hasClassic ? await orRefusal(checked([hash, block], readClassic)) : undefined;
  const usable = classic instanceof RummageError ? undefined : classic;
  if (usable?.oddities.length === 0) return usable;

  const { readHetTables } = await import('./het-tables');
  const modern = await orRefusal(checked([het, bet], () => readHetTables(source, het, bet)));
  if (modern instanceof RummageError) return usable ?? Promise.reject(modern);
  const fault = classic instanceof RummageError ? classic.message : classic?.oddities[0];
  return fault ? { ...modern, oddities: [`${fault}, so the HET and BET tables are used`] } : modern;
}

/** Version 4 records the MD5 of each table as it is stored. */
export async function checkTable(source: ByteSource, { label, offset, storedSize, md5 }: TablePlace): Promise<void> {
  if (!md5 || storedSize === 0) return;
  checkLimit(`the size of the ${label}`, storedSize, LIMITS.tableBytes);
  const found = (await loadChecksums()).hex('MD5', await readExactly(source, offset, storedSize, `the ${label}`));
  if (found !== md5) throw damaged(`the ${label} has the MD5 ${found}, but the header records ${md5}`);
}

/** Whether a header that any game would accept stands anywhere in the file. */
export async function holdsHeader({ source, head }: Candidate, job: Job): Promise<boolean> {
  const search = new HeaderSearch(source, head, job);
  for (const profile of [GENERAL, ...MAP_PROFILES]) {
    if (!((await orRefusal(search.find(profile))) instanceof RummageError)) return true;
  }
  return false;
}
