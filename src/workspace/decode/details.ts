import { formatNamedBy, probeArchive } from '../../archives';
import { type Failure, toFailure } from '../../bytes/errors';
import { HEAD_SIZE } from '../../model/format';
import { baseName } from '../../model/paths';
import type { ShapeKind } from '../../model/shapes';
import type { Host } from '../host';
import type { Catalog } from '../stack/catalog';
import { type FileRow, fileRow } from '../tree/rows';
import { contentOf } from './content';
import { readingOf } from './decode';
import { isReferringAsset } from './referrers';
import { storedBytesOf } from './stored-bytes';

/** What the page needs to choose the tabs for a file. */
export interface FileDetails extends FileRow {
  /** For people: "BLP texture". */
  type?: string;
  /** What it holds, for a kind that is known but has no viewer. */
  purpose?: string;
  shapes: ShapeKind[];
  /** The label of its format, if it is an archive itself. */
  archiveType?: string;
  /** Whether it is of a format that names other files. */
  isReferringAsset: boolean;
  warnings: string[];
  incomplete?: string;
  failure?: Failure;
  /** The bytes that the archive holds for an entry that cannot be read whole. */
  stored?: { length: number; offset?: number };
  /** Every entry of this path in the stack, the winner first. */
  copies: FileRow[];
}

export async function detailsOf(catalog: Catalog, file: number, host: Host): Promise<FileDetails> {
  const row = { ...fileRow(catalog, file), isReferringAsset: isReferringAsset(catalog, file) };
  const copies = catalog.copiesOf(file).map((copy) => fileRow(catalog, copy));
  const describeStored = (): FileDetails['stored'] => {
    const { source, offset } = storedBytesOf(catalog, file, host);
    return source.size > 0 ? { length: source.size, offset } : undefined;
  };
  try {
    const { source, isHeld, warnings, incomplete } = await contentOf(catalog, file, host);
    const reading = await readingOf(catalog, file, host);
    const name = baseName(row.path);
    // A probe may look at the end, which in a huge packed entry means unpacking all of it.
    const mayBeArchive = !catalog.layerOf(file).archive.records && (isHeld || formatNamedBy(name));
    const head = await source.read(0, HEAD_SIZE);
    const format = mayBeArchive ? await probeArchive({ name, source, head }) : undefined;
    const unviewed =
      reading || format
        ? undefined
        : (await import('../../assets/unviewed')).unviewedKindOf({ head, size: source.size, path: row.path });
    return {
      ...row,
      size: source.size,
      type: reading?.label ?? unviewed?.label,
      purpose: unviewed?.purpose,
      shapes: Object.keys(reading?.decoders ?? {}) as ShapeKind[],
      archiveType: format?.label,
      warnings: [...new Set(warnings)],
      incomplete,
      stored: incomplete === undefined ? undefined : describeStored(),
      copies,
    };
  } catch (error) {
    return { ...row, shapes: [], warnings: [], failure: toFailure(error), stored: describeStored(), copies };
  }
}
