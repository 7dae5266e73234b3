import type { Bytes } from '../../bytes/arrays';
import type { ByteStrings } from '../../bytes/byte-strings';
import { concerning, damaged } from '../../bytes/errors';
import { withReadAhead } from '../../bytes/source';
import { createHasher } from '../../codecs/checksums';
import { decodeText } from '../../codecs/text';
import { Mark } from '../../model/entries';
import type { Secret } from '../../model/format';
import type { Job } from '../../model/job';
import { wordsOf } from '../../model/packed-record';
import { foldPath } from '../../model/paths';
import type { EntryToSave, SaveOrder } from '../../model/saving';
import { openItem, openOrigin } from '../bulk/open-item';
import { recordDigester } from '../diff/record-digest';
import type { Host } from '../host';
import { openLayer } from '../intake/open-layer';
import { Catalog } from '../stack/catalog';
import type { Input } from '../stack/layer';
import type { Kind } from './varieties';

/** Of the entries that come unchanged from the same format, about this many are read back. Reading all is Verify's job. */
const SAMPLED_COPIES = 200;

/** Any code page of one byte per character will do, since both sides are raw names. */
const keyOf = (name: Bytes): string => foldPath(decodeText(name, 'windows-1252'));

/** Opens a saved archive again. Fails unless every entry is listed with its size, and every new one reads back the same. */
export async function checkSaved(
  saved: Input,
  { entries, variety }: SaveOrder,
  { format, saver }: Kind,
  host: Host,
  options: { job: Job; secret?: Secret },
): Promise<void> {
  const layer = await openLayer(saved, host, options);
  const catalog = new Catalog([layer]);
  const filesByName = new Map<string, number[]>();
  for (let file = 0; file < catalog.count; file++) {
    const key = keyOf(catalog.rawName(file));
    filesByName.set(key, [...(filesByName.get(key) ?? []), file]);
  }
  const source = withReadAhead(openOrigin(layer.origin, host));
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
  const checkEntry = async (entry: EntryToSave, index: number): Promise<void> => {
    const isDeletion = entry.marks & Mark.deletion;
    const isCopy = entry.from?.isIntact && entry.from.donor.format === format;
    const candidates = (filesByName.get(keyOf(entry.name ?? encodeName(entry.path))) ?? []).filter((file) => {
      const size = catalog.size(file);
      return (
        (catalog.marks(file) & Mark.deletion) === isDeletion &&
        (isDeletion || size < 0 || entry.size < 0 || size === entry.size)
      );
    });
    if (candidates.length === 0) throw damaged('it is missing, or has another size');
    if (isDeletion || (isCopy && !entry.from?.isRenamed && index % stride !== 0)) return;
    // What was locked or damaged before has been copied as it was.
    const expected = await digest(entry.stream(), entry.strings).catch(() => undefined);
    if (expected === undefined) return;
    for (const file of candidates) if ((await digestOfSaved(file).catch(() => undefined)) === expected) return;
    throw damaged('it does not read back as it was written');
  };
  for (const [index, entry] of named.entries()) {
    options.job.signal.throwIfAborted();
    await checkEntry(entry, index).catch((error) => {
      throw concerning(entry.path, error);
    });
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
        hasher.update(`${digester(wordsOf(chunk))}`);
      }
    }
    return hasher.digest();
  };
}
