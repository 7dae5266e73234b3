import type { FileAddress } from '../../library/page/files';
import { baseName, type Spelling, withoutExtension } from '../../model/paths';
import { isChangedByBrowsers, safeFileName } from '../../workspace/export/safe-paths';
import { api } from '../api';
import { Button } from '../controls/Button';
import { closeDialog, Dialog, openDialog } from '../controls/Dialog';
import { downloadSink } from '../save/download';
import { fill } from '../save/sink';
import { type JobOptions, runJob } from '../state/jobs';
import { useSpellings } from './exporting';

export async function downloadFile(
  address: FileAddress,
  options: JobOptions,
  spelling = useSpellings.getState()[address.stack],
): Promise<unknown> {
  const { incomplete } = await api.files.details(address);
  const path = await api.files.path({ ...address, spelling });
  const partial = incomplete !== undefined;
  const name = baseName(path) + (partial ? '.incomplete' : '');
  const download = (job: JobOptions): Promise<unknown> =>
    fill(name, downloadSink(name), (onPiece) => api.files.stream({ ...address, partial }, { ...job, onPiece }));
  if (partial || !isChangedByBrowsers(safeFileName(name))) return download(options);
  openDialog(
    <Dialog title="Keep the file's name?">
      <div className="dialog-form">
        <p>The browser changes the name {name} in a download, so the game would not find the file. A ZIP keeps it.</p>
        <footer onClick={closeDialog}>
          <Button look="outlined" onClick={() => runJob('Downloading', download)}>
            Let the name change
          </Button>
          <Button look="primary" onClick={() => downloadZipped(address, `${withoutExtension(name)}.zip`, spelling)}>
            Export it in a ZIP
          </Button>
        </footer>
      </div>
    </Dialog>,
  );
  return undefined;
}

function downloadZipped({ stack, file }: FileAddress, name: string, spelling?: Spelling): void {
  const request = { stack, scope: { folders: [], files: [file] }, spelling };
  void runJob('Downloading', (options) =>
    fill(name, downloadSink(name), (onPiece) => api.jobs.exportZip(request, { ...options, onPiece })),
  );
}
