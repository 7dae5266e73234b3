import type { Bytes } from '../../bytes/arrays';
import type { ExportTarget } from '../../workspace/export/target';
import { zipTarget } from '../../workspace/export/zip-target';
import type { Finding } from '../../workspace/findings';
import type { Catalog } from '../../workspace/stack/catalog';
import { exportTo } from '../export';
import { plainFindings } from '../findings';
import { diskOf, jobOf, type Session } from '../session';
import type { ExportOptions } from '../types/options';
import type { ExportResult } from '../types/results';

export type FolderOrStream = string | WritableStream<Bytes>;

export async function exportToFolderOrStream(
  session: Session,
  catalog: Catalog,
  files: readonly number[],
  to: FolderOrStream,
  options: ExportOptions,
  findings?: Finding[],
): Promise<ExportResult> {
  const { pool } = session.workspace;
  const run = async (target: ExportTarget): Promise<ExportResult> => {
    const result = await exportTo(
      target,
      catalog,
      files,
      { convert: options.convert, findings },
      pool,
      jobOf(options, 'Extracting'),
    );
    return { ...result, findings: plainFindings(result.findings) };
  };
  if (typeof to === 'string') return run(diskOf(session).folderTarget(to, options.overwrite ?? false));
  const writer = to.getWriter();
  try {
    const result = await run(zipTarget(pool, (chunk) => writer.write(chunk)));
    await writer.close();
    return result;
  } catch (error) {
    await writer.abort(error);
    throw error;
  }
}
