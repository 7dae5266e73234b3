import { type Bytes, concat } from '../../bytes/arrays';
import { byteStringAt } from '../../bytes/byte-strings';
import { MiB } from '../../bytes/limits';
import { copyOf } from '../../bytes/source';
import type { Archive } from '../../model/archive';
import { nameKey } from '../../workspace/edits/combine';
import { sharedEnds } from '../../workspace/records/packing';
import { sizeOfContent } from '../../workspace/stack/edited-archive';
import type { EntryEdit } from '../../workspace/stack/entry-edit';
import type { StoredPage, StoredRange, StoredRow } from './database';

/** Storage is slow for each value and quick for each byte, but a changed edit has its whole page written again. */
const PAGE_SIZE = 4 * MiB;
/** About what a row takes beside its content. */
const ROW_SIZE = 256;

export type Edits = Map<number, EntryEdit>;

/** An edit as it comes back, with what storage knows about its entry. */
export interface EditRow extends Pick<StoredRow, 'entry' | 'serial' | 'key'> {
  ownName?: Bytes;
  edit: EntryEdit;
}

/** A large file gets a page to itself, so that nothing else depends on there being room for it. */
export function splitIntoPages(edits: Iterable<[number, EntryEdit]>): Edits[] {
  const pages: Edits[] = [];
  let room = 0;
  for (const [entry, edit] of edits) {
    const size = ROW_SIZE + (edit.content ? sizeOfContent(edit.content) : 0);
    if (size > room) {
      pages.push(new Map());
      room = PAGE_SIZE;
    }
    pages[pages.length - 1].set(entry, edit);
    room -= size;
  }
  return pages;
}

export const ownNameOf = ({ entries }: Archive, entry: number): Bytes | undefined =>
  entry < entries.count ? byteStringAt(entries.names, entry) : undefined;

/** Collects pieces one after another, and gives the range of each. */
class Pieces<Piece extends Bytes | Blob> {
  readonly list: Piece[] = [];
  private end = 0;

  add(piece: Piece | undefined): StoredRange | undefined {
    if (!piece) return undefined;
    this.list.push(piece);
    return [this.end, (this.end += sizeOfContent(piece))];
  }
}

export function encodePage(edits: Edits, original: Archive, serialOf: (edit: EntryEdit) => number): StoredPage {
  const bytes = new Pieces<Bytes>();
  const files = new Pieces<Blob>();
  const rows = Array.from(edits, ([entry, edit]): StoredRow => {
    const { content } = edit;
    const ownName = ownNameOf(original, entry);
    const held = content && 'held' in content ? content.held : content;
    if (held && !(held instanceof Blob || held instanceof Uint8Array)) throw new Error('an edit must hold its content');
    const { baseline } = edit;
    const shared = baseline && held instanceof Uint8Array ? sharedEnds(baseline, held) : undefined;
    return {
      entry,
      serial: serialOf(edit),
      key: ownName && nameKey(original, ownName, entry),
      ownName: bytes.add(ownName),
      name: bytes.add(edit.name),
      baseline: bytes.add(shared ? baseline?.subarray(shared[0], baseline.length - shared[1]) : baseline),
      shared,
      ...(held instanceof Blob ? { file: files.add(held) } : { content: bytes.add(held) }),
      className: edit.className,
      removed: edit.removed,
    };
  });
  return { rows, bytes: concat(bytes.list), files: files.list.length > 0 ? new Blob(files.list) : undefined };
}

/** Contents are copied, since stored blobs are deleted with their page and a view would send its whole buffer to each thread. */
export async function decodePage({ rows, bytes, files }: StoredPage): Promise<EditRow[]> {
  const copied = files && (await copyOf(files));
  const at = (span: StoredRange | undefined): Bytes | undefined => span && bytes.slice(...span);
  const baselineOf = ({ baseline, content, shared }: StoredRow): Bytes | undefined => {
    if (!baseline || !content || !shared) return at(baseline);
    const [[start, end], [atStart, atEnd]] = [content, shared];
    return concat([
      bytes.subarray(start, start + atStart),
      bytes.subarray(...baseline),
      bytes.subarray(end - atEnd, end),
    ]);
  };
  return rows.map(({ entry, serial, key, ownName, name, content, file, className, removed }, index) => ({
    entry,
    serial,
    key,
    ownName: at(ownName),
    edit: {
      name: at(name),
      content: file ? copied?.slice(...file) : at(content),
      baseline: baselineOf(rows[index]),
      className,
      removed,
    },
  }));
}
