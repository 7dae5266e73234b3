import { type Bytes, utf8 } from '../../bytes/arrays';
import { MiB } from '../../bytes/limits';
import { blobSource, chunksOf } from '../../bytes/source';
import { decodeText, isValidText } from '../../codecs/text';
import { PathAllocator } from '../../workspace/export/safe-paths';
import { zipTarget } from '../../workspace/export/zip-target';
import { REPORT_NAME } from '../../workspace/findings';
import type { Call } from '../../workspace/service';
import type { Workspace } from '../../workspace/workspace';
import { keyRangeOf, openDatabase } from './database';
import { decodePage, type EditRow } from './pages';

type Row = Pick<EditRow, 'entry' | 'edit' | 'ownName'>;

/** The latest row of each entry, from either version of the storage. */
async function* rowsOf(id: string): AsyncGenerator<Row> {
  const database = await openDatabase();
  const seen = new Set<number>();
  for (const key of (await database.getAllKeys('pages', keyRangeOf(id))).reverse()) {
    const page = await database.get('pages', key);
    const rows = page ? await decodePage(page) : [];
    yield* rows.filter(({ entry }) => !seen.has(entry));
    for (const { entry } of rows) seen.add(entry);
  }
  for (const key of await database.getAllKeys('edits', keyRangeOf(id))) {
    yield { entry: key[1], edit: (await database.get('edits', key)) ?? {} };
  }
}

/** The archive's code page is not stored. Windows-1252 keeps every byte of a name that is not UTF-8. */
const pathOf = (name: Bytes): string =>
  decodeText(name, isValidText(name, 'utf-8') ? 'utf-8' : 'windows-1252').replaceAll('\\', '/');

/** Emits a set's files as a ZIP, which needs no archive. Returns how many other edits its report lists. */
export async function downloadSet(id: string, call: Call<Bytes>, { pool }: Workspace): Promise<number> {
  const zip = zipTarget(pool, call.emit);
  const paths = new PathAllocator('anywhere');
  const reportPath = paths.claim(REPORT_NAME);
  const lines: string[] = [];
  for await (const { entry, ownName, edit } of rowsOf(id)) {
    call.signal.throwIfAborted();
    const { name, content, className, removed } = edit;
    const oldPath = ownName ? pathOf(ownName) : `entry ${entry}`;
    const path = name ? pathOf(name) : oldPath;
    if (removed) lines.push(`Deleted: ${path}`);
    else if (className !== undefined) lines.push(`Edited, but not readable without its database: ${path}`);
    else if (content instanceof Blob || content instanceof Uint8Array) {
      await zip.writeFile(paths.claim(path), async (write) => {
        for await (const chunk of chunksOf(blobSource(new Blob([content])), 4 * MiB)) await write(chunk);
      });
    } else lines.push(`Renamed: ${oldPath} to ${path}`);
  }
  if (lines.length > 0) await zip.writeFile(reportPath, (write) => write(utf8(`${lines.join('\n')}\n`)));
  await zip.finish();
  return lines.length;
}
