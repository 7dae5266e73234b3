import { RummageError, toFailure } from '../../bytes/errors';
import { MiB } from '../../bytes/limits';
import { type ByteSource, memorySource } from '../../bytes/source';
import { type OpenedEntry, openItem } from '../bulk/open-item';
import type { Host } from '../host';
import { Recent } from '../recent';
import { type Catalog, perCatalog } from '../stack/catalog';

/** Up to this size an entry is read whole, and its sum checked, before any of it is shown. */
const MAX_HELD = 16 * MiB;

/** An entry as the viewers see it. */
export interface Content {
  source: ByteSource;
  isHeld: boolean;
  warnings: string[];
  /** Why only the start of it is here. */
  incomplete?: string;
}

export function openFile(catalog: Catalog, file: number, host: Host, warnings: string[] = []): Promise<OpenedEntry> {
  const warn = (message: string): void => void warnings.push(message);
  const context = { thorough: false, warn, takeTurn: host.joinTurns?.() };
  return openItem(catalog.layerOf(file).origin, catalog.item(file), host, context);
}

const recentContents = perCatalog(() => new Recent<Content>(3));

/** Kept for a while, since the tabs of one selection all ask for the same bytes. */
export function contentOf(catalog: Catalog, file: number, host: Host): Promise<Content> {
  return recentContents(catalog).get(`${file}`, async () => {
    const warnings: string[] = [];
    try {
      const entry = await openFile(catalog, file, host, warnings);
      const isHeld = entry.content.size <= MAX_HELD;
      return { source: isHeld ? memorySource(await entry.read()) : entry.content, isHeld, warnings };
    } catch (error) {
      if (!(error instanceof RummageError && error.partial)) throw error;
      return { source: memorySource(error.partial), isHeld: true, warnings, incomplete: toFailure(error).message };
    }
  });
}
