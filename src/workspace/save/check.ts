import { type Bytes, equalBytes } from '../../bytes/arrays';
import type { ByteStrings } from '../../bytes/byte-strings';
import { damaged } from '../../bytes/errors';
import { withReadAhead } from '../../bytes/source';
import { createHasher } from '../../codecs/checksums';
import { decodeText } from '../../codecs/text';
import { Mark } from '../../model/entries';
import type { Secret } from '../../model/format';
import type { Job } from '../../model/job';
import { foldPath } from '../../model/paths';
import type { EntryToSave, SaveRequest } from '../../model/saving';
import { openItem, openOrigin } from '../bulk/open-item';
import type { Host } from '../host';
import { openLayer } from '../open/open-layer';
import type { SavableKind } from '../open/varieties';
import { recordDigester } from '../records/record-digest';
import { Catalog, perCatalog } from '../stack/catalog';
import type { Input } from '../stack/layer';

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
  { entries, variety }: SaveRequest,
  { format, saver }: SavableKind,
  host: Host,
  options: { job: Job; secret?: Secret },
): Promise<void> {
  const layer = await openLayer(saved, host, options);
  const catalog = new Catalog([layer]);
  const source = withReadAhead(openOrigin(layer.origin, layer.decoder, host));
  const context = { thorough: true, warn: (): void => {} };
  const digest = await loadDigester();
  const digestOfSaved = async (file: number): Promise<unknown> =>
    digest(
      (await openItem(layer.origin, catalog.item(file), host, context, source)).stream(),
      layer.archive.records?.strings,
    );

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
  const readsBack = async (entry: EntryToSave, file: number): Promise<boolean> => {
    // What was locked or damaged before has been copied as it was.
    const expected = await digest(entry.stream(), entry.strings).catch(() => undefined);
    return expected === undefined || expected === (await digestOfSaved(file).catch(() => undefined));
  };

  // Most formats keep the order, and then no index of names is needed.
  let next = 0;
  for (let index = 0; index < named.length; index++) {
    const entry = named[index];
    const { from } = entry;
    const name = entry.name ?? encodeName(entry.path);
    const isPlainCopy = from?.isIntact && !from.isRenamed && from.sourceArchive.format === format;
    const needsReading = !(entry.marks & Mark.deletion) && (!isPlainCopy || index % stride === 0);
    if (needsReading) options.job.signal.throwIfAborted();
    const isNext = next < catalog.count && equalBytes(name, catalog.rawName(next)) && fits(entry, next);
    if (isNext && (!needsReading || (await readsBack(entry, next)))) {
      next++;
      continue;
    }
    const candidates =
      filesByName(catalog)
        .get(keyOf(name))
        ?.filter((file) => fits(entry, file)) ?? [];
    if (candidates.length === 0) throw damaged(`${entry.path}: it is missing, or has another size`);
    next = candidates[0] + 1;
    let isSound = !needsReading;
    for (const file of candidates) isSound ||= await readsBack(entry, file);
    if (!isSound) throw damaged(`${entry.path}: it does not read back as it was written`);
  }

  const nameless = entries.filter(({ marks }) => marks & Mark.nameless && !(marks & Mark.decoy)).length;
  if (catalog.count < named.length + nameless) {
    throw damaged(`it lists ${catalog.count} entries, where ${named.length + nameless} were to be saved`);
  }
}

/** A record is compared by value, since its string ids may have changed. */
async function loadDigester(): Promise<(chunks: AsyncIterable<Bytes>, strings?: ByteStrings) => Promise<unknown>> {
  const hasher = await createHasher('MD5');
  const digesters = new Map<ByteStrings, ReturnType<typeof recordDigester>>();
  return async (chunks, strings) => {
    hasher.init();
    for await (const chunk of chunks) {
      if (!strings) hasher.update(chunk);
      else {
        const digester = digesters.get(strings) ?? recordDigester(strings);
        digesters.set(strings, digester);
        hasher.update(`${digester(chunk)}`);
      }
    }
    return hasher.digest();
  };
}
