import { decompilerOf } from '../../assets/decompiling';
import type { Bytes } from '../../bytes/arrays';
import type { ByteStrings } from '../../bytes/byte-strings';
import { MiB } from '../../bytes/limits';
import { memorySource } from '../../bytes/source';
import { CODE_PAGES } from '../../codecs/text';
import type { Batch, Outcome } from '../bulk/batch';
import type { OpenedEntry } from '../bulk/open-item';
import { visitBatch } from '../bulk/visit-batch';
import type { Host } from '../host';
import { Recent } from '../recent';
import type { Call } from '../service';
import { ContentScan } from './content-hits';
import { codePageOfText, dependsOnEncoding, type Searched } from './encodings';
import { FieldScan } from './field-hits';
import type { Hit } from './hits';
import { compileMatcher } from './matcher';
import { type ByteMatcher, canMatchLong, type Pattern } from './pattern';

/** With this many hits, the task emits them before it goes on, which keeps memory flat. */
const MAX_HELD_HITS = 2000;

/** Up to this size, a file is searched in one piece for matches that can be long. Each thread holds it as text too. */
const MAX_WHOLE_FILE = 64 * MiB;

export interface BatchSearch {
  batch: Batch;
  isHuge: boolean;
  pattern: Pattern;
  codePage: string;
  /** For each item, the encoding that the user has chosen, if any. */
  encodings: (string | undefined)[];
  /** The string table, if the archive is a database. */
  strings?: ByteStrings;
  maxHitsPerFile: number;
}

/** Some of the hits of one item. */
export interface ItemHits {
  item: number;
  hits: Hit[];
  /** The item has more hits than were asked for. */
  isCut?: boolean;
}

const matchers = new Recent<ByteMatcher>(Object.keys(CODE_PAGES).length);

const matcherFor = (pattern: Pattern, codePage: string): Promise<ByteMatcher> =>
  matchers.get(JSON.stringify([pattern, codePage]), () => compileMatcher(pattern, codePage));

/** A compiled file that cannot be decompiled is searched as it is. */
async function sourceOf(entry: OpenedEntry): Promise<Bytes | undefined> {
  if (entry.content.size > MAX_WHOLE_FILE) return undefined;
  const bytes = await entry.read();
  return (await decompilerOf(bytes)?.(bytes).catch(() => undefined))?.bytes;
}

/** Gives the hits that have not been emitted on the way, and the items in which a long match may be missed. */
export async function searchBatch(
  { batch, isHuge, pattern, codePage, encodings, strings, maxHitsPerFile }: BatchSearch,
  call: Call<ItemHits[]>,
  host: Host,
): Promise<{ found: ItemHits[]; outcomes: Outcome<void>[]; inPieces: number[] }> {
  const matcher = await matcherFor(pattern, codePage);
  const asHex = pattern.kind === 'hex';
  const fields = strings && !asHex ? new FieldScan(pattern, matcher, strings, codePage) : undefined;
  const found: ItemHits[] = [];
  const inPieces: number[] = [];
  const wantsWhole = canMatchLong(pattern);
  // Paths are looked for as the game reads them, without the escapes of source.
  const readsSource = pattern.kind === 'text' || pattern.kind === 'regex';
  let held = 0;

  const handOver = async (): Promise<void> => {
    held = 0;
    await call.emit(found.splice(0));
    call.signal.throwIfAborted();
  };
  const hitsOf = (item: number): ItemHits => {
    if (found.at(-1)?.item !== item) found.push({ item, hits: [] });
    return found[found.length - 1];
  };
  const startScan = async (entry: Searched, start: Bytes, chosen?: string): Promise<ContentScan> => {
    const shownIn = dependsOnEncoding(pattern) ? await codePageOfText(entry, start, codePage, chosen) : undefined;
    const own = shownIn ? await matcherFor(pattern, shownIn) : matcher;
    return new ContentScan({ matcher: own, asHex, codePage, chosenEncoding: chosen }, entry.content.size);
  };
  const search = async (entry: OpenedEntry, item: number): Promise<void> => {
    let scan: FieldScan | ContentScan | undefined = fields;
    let count = 0;
    const isWhole = fields !== undefined || (wantsWhole && entry.content.size <= MAX_WHOLE_FILE);
    if (wantsWhole && !isWhole) inPieces.push(item);
    for await (const chunk of isWhole ? [entry.read()] : entry.stream()) {
      call.signal.throwIfAborted();
      const source: Bytes | undefined = !scan && readsSource && decompilerOf(chunk) ? await sourceOf(entry) : undefined;
      const searched: Searched = source ? { content: memorySource(source), read: async () => source } : entry;
      scan ??= await startScan(searched, source ?? chunk, encodings[item]);
      for (const hit of scan.hitsIn(source ?? chunk)) {
        if (count++ === maxHitsPerFile) {
          hitsOf(item).isCut = true;
          return;
        }
        hitsOf(item).hits.push(hit);
        if (++held === MAX_HELD_HITS) await handOver();
      }
      if (isHuge && held > 0) await handOver();
      if (source) return;
    }
  };
  return { outcomes: await visitBatch(batch, host, call, search, { isTransient: true }), found, inPieces };
}
