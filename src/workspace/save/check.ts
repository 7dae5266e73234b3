import { type Bytes, equalBytes } from '../../bytes/arrays';
import type { ByteStrings } from '../../bytes/byte-strings';
import { damaged } from '../../bytes/errors';
import { withReadAhead } from '../../bytes/source';
import { decodeText } from '../../codecs/text';
import { Mark } from '../../model/entries';
import type { Secret } from '../../model/format';
import { inTurns, type Job } from '../../model/job';
import { foldPath } from '../../model/paths';
import type { EntryToSave } from '../../model/saving';
import { openItem, openOrigin } from '../bulk/open-item';
import { runBatches } from '../bulk/run-batches';
import type { Host } from '../host';
import { openLayer } from '../open/open-layer';
import type { SavableKind } from '../open/varieties';
import type { Pool } from '../pool';
import { recordDigester } from '../records/record-digest';
import { Catalog, perCatalog } from '../stack/catalog';
import type { Input } from '../stack/layer';
import type { MemberRequest, MemberToSave } from './order';

/** Of the entries that come unchanged from the same format, about this many are read back. Reading all is Verify's job. */
const SAMPLED_COPIES = 200;

/** Any code page of one byte per character will do, since both sides are raw names. */
const keyOf = (name: Bytes): string => foldPath(decodeText(name, 'windows-1252'));

const filesByName = perCatalog((catalog) => {
  const files = new Map<string, number[]>();
  for (let file = 0; file < catalog.count; file++) {
    const key = keyOf(catalog.rawName(file));
    if (!files.get(key)?.push(file)) files.set(key, [file]);
  }
  return files;
});

/** Opens a saved archive again. Fails unless every entry is listed with its size, and every new one reads back the same. */
export async function checkSaved(
  saved: Input,
  { entries, variety }: MemberRequest,
  { format, saver }: SavableKind,
  { host, pool }: { host: Host; pool: Pool },
  options: { job: Job; secret?: Secret },
): Promise<void> {
  const layer = await openLayer(saved, host, options);
  const catalog = new Catalog([layer]);
  const encodeName = await saver.loadNameEncoder(variety);
  const named = entries.filter(
    ({ marks, path }) => !(marks & (Mark.nameless | Mark.decoy)) && !saver.isGenerated?.(path),
  );
  const stride = Math.ceil(named.length / SAMPLED_COPIES);
  const fits = (entry: EntryToSave, file: number): boolean => {
    const isDeletion = entry.marks & Mark.deletion;
    const size = catalog.size(file);
    if ((catalog.marks(file) & Mark.deletion) !== isDeletion) return false;
    return isDeletion !== 0 || size < 0 || entry.size < 0 || size === entry.size;
  };
  const candidatesFor = (entry: EntryToSave): number[] =>
    filesByName(catalog)
      .get(keyOf(entry.name ?? encodeName(entry.path)))
      ?.filter((file) => fits(entry, file)) ?? [];

  // Most formats keep the order, and then no index of names is needed.
  let next = 0;
  const toRead: { entry: MemberToSave; files: number[] }[] = [];
  await inTurns(named, options.job, (entry, index) => {
    const { from } = entry;
    const name = entry.name ?? encodeName(entry.path);
    const isNext = next < catalog.count && equalBytes(name, catalog.rawName(next)) && fits(entry, next);
    const files = isNext ? [next] : candidatesFor(entry);
    if (files.length === 0) throw damaged(`${entry.path}: it is missing, or has another size`);
    next = files[0] + 1;
    const isPlainCopy = from?.isIntact && !from.isRenamed && from.sourceArchive.format === format;
    if (!(entry.marks & Mark.deletion) && (!isPlainCopy || index % stride === 0)) toRead.push({ entry, files });
  });

  const files = [...new Set(toRead.flatMap(({ files }) => files))];
  const readsBack = layer.archive.records
    ? recordComparer(catalog, host)
    : await fileComparer(catalog, files, pool, options.job);
  for (const { entry, files } of toRead) {
    options.job.signal.throwIfAborted();
    // Entries of one name, such as its locales, may have changed places.
    if (!(await readsBack(entry, files)) && !(await readsBack(entry, candidatesFor(entry))))
      throw damaged(`${entry.path}: it does not read back as it was written`);
  }

  const nameless = entries.filter(({ marks }) => marks & Mark.nameless && !(marks & Mark.decoy)).length;
  if (catalog.count < named.length + nameless) {
    throw damaged(`it lists ${catalog.count} entries, where ${named.length + nameless} were to be saved`);
  }
}

/** Whether one of the saved `files` has an entry's content. One that cannot be read has been copied as it was, and passes. */
type Comparer = (entry: MemberToSave, files: readonly number[]) => Promise<boolean>;

/** Reads the `likely` files beforehand, in the pool. */
async function fileComparer(catalog: Catalog, likely: readonly number[], pool: Pool, job: Job): Promise<Comparer> {
  const sums = new Map<number, string | undefined>();
  const addSums = (wanted: readonly number[]): Promise<void> =>
    runBatches(catalog, wanted, pool, job, {
      run: ({ batch, isHuge }, signal) => pool.tasks.save.sums({ batch, isHuge }, { signal }),
      take: (found, { files }) => files.forEach((file, index) => sums.set(file, found[index])),
    });
  await addSums(likely);
  return async (entry, files) => {
    const unread = files.filter((file) => !sums.has(file));
    if (unread.length > 0) await addSums(unread);
    const expected = await entry.findSum();
    return expected === undefined || files.some((file) => sums.get(file) === expected);
  };
}

/** A record is compared by value, since its string ids may have changed. */
function recordComparer(catalog: Catalog, host: Host): Comparer {
  const [{ origin, decoder, archive }] = catalog.layers;
  const source = withReadAhead(openOrigin(origin, decoder, host));
  const digesters = new Map<ByteStrings, ReturnType<typeof recordDigester>>();
  const digestOf = (record: Promise<Bytes>, strings: ByteStrings): Promise<unknown> => {
    const digester = digesters.get(strings) ?? recordDigester(strings);
    digesters.set(strings, digester);
    return record.then((content) => `${digester(content)}`).catch(() => undefined);
  };
  const read = async (file: number): Promise<Bytes> =>
    (await openItem(origin, catalog.item(file), host, { thorough: true, warn: () => {} }, source)).read();
  return async (entry, files) => {
    const expected = await digestOf(entry.read(), entry.strings as ByteStrings);
    if (expected === undefined) return true;
    for (const file of files)
      if (expected === (await digestOf(read(file), archive.records?.strings as ByteStrings))) return true;
    return false;
  };
}
