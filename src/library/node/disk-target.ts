import { mkdirSync } from 'node:fs';
import type { ExportTarget } from '../../workspace/export/target';
import { type Client, resident } from '../../workspace/service';
import { onPath } from './file-system';
import { OutputFolder } from './output-folder';
import type { NODE_TASKS } from './threads';

export function diskTarget(tasks: Client<typeof NODE_TASKS>, root: string, overwrite: boolean): ExportTarget {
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
