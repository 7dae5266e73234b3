import { loadDecoder } from '../../archives';
import type { Bytes } from '../../bytes/arrays';
import { concerning, withPartial } from '../../bytes/errors';
import { type ByteSource, memorySource, type SourceSpec } from '../../bytes/source';
import type { Checksum } from '../../model/archive';
import { readContent, streamContent } from '../../model/content';
import type { EntryContent, EntryDecoder, ReadContext } from '../../model/format';
import type { Host } from '../host';
import type { Item, Origin } from '../stack/item';

/** What is saved for an entry: its content, or a record as text. */
export const fileBytesOf = (content: Bytes, decoder: EntryDecoder, shared: unknown): Bytes =>
  decoder.records?.toFile(content, shared) ?? content;

export class OpenedEntry {
  constructor(
    /** Random access, without the check of the entry's sum. */
    readonly content: EntryContent,
    private readonly checksum: Checksum | undefined,
    private readonly decoder: EntryDecoder,
    private readonly shared: unknown,
  ) {}

  read(): Promise<Bytes> {
    return readContent(this.content, this.checksum);
  }

  stream(): AsyncGenerator<Bytes> {
    return streamContent(this.content, this.checksum);
  }

  async readFile(): Promise<Bytes> {
    return fileBytesOf(await this.read(), this.decoder, this.shared);
  }

  async *streamFile(): AsyncGenerator<Bytes> {
    if (this.decoder.records) yield await this.readFile();
    else yield* this.stream();
  }
}

/** The source that the plans of an archive point into. */
export function openOrigin({ source, shared }: Origin, decoder: EntryDecoder, host: Host): ByteSource {
  const file = host.open(source);
  return decoder.unwrap?.(file, shared) ?? file;
}

const openOwnSource = (own: SourceSpec | Bytes, host: Host): ByteSource =>
  own instanceof Uint8Array ? memorySource(own) : host.open(own);

/** The one way from an entry's plain data to its content, on any thread. */
export async function openItem(
  origin: Origin,
  { plan, patches }: Item,
  host: Host,
  context: ReadContext,
  source?: ByteSource,
): Promise<OpenedEntry> {
  const decoder = await loadDecoder(origin.decoder);
  const content = plan.source
    ? openOwnSource(plan.source, host)
    : await decoder.openEntry(source ?? openOrigin(origin, decoder, host), plan, origin.shared, context);
  const entry = new OpenedEntry(content, plan.checksum, decoder, origin.shared);
  if (!patches || !decoder.applyPatch) return entry;

  let base: Bytes | undefined;
  try {
    base = patches.base && (await (await openItem(patches.base.origin, patches.base.item, host, context)).read());
  } catch (error) {
    throw concerning('the file that it patches', withPartial(error, undefined));
  }
  // The readable start of a damaged patch must not be offered as the start of the patched file.
  const patch = await entry.read().catch((error) => Promise.reject(withPartial(error, undefined)));
  return new OpenedEntry(memorySource(await decoder.applyPatch(base, patch)), undefined, decoder, undefined);
}
