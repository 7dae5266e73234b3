import { mkdirSync } from 'node:fs';
import type { Session } from '../../cli/session';
import type { ExportTarget } from '../../workspace/export/target';
import { resident } from '../../workspace/service';
import { onPath } from './file-system';
import { OutputFolder } from './output-folder';

export function diskTarget({ tasks }: Session, root: string, overwrite: boolean): ExportTarget {
  onPath(root, () => mkdirSync(root, { recursive: true }));
  const output = resident({ root, overwrite });
  const folder = new OutputFolder(output);
  return {
    destination: 'anywhere',
    async startBatch(files, options) {
      const outcomes = await tasks.disk.writeBatch({ ...files, output }, options);
      return async () => outcomes;
    },
    writeFile: (path, produce) => folder.write(path, produce),
    finish: async () => {},
  };
}
