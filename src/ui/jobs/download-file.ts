import type { FileAddress } from '../../library/page/files';
import { baseName, withoutExtension } from '../../model/paths';
import { isChangedByBrowsers, safeFileName } from '../../workspace/export/safe-paths';
import { api } from '../api';
import { downloadSink } from '../save/download';
import { fill } from '../save/sink';
import { runJob } from '../state/jobs';
import { showFailure } from '../state/messages';
import { useStore } from '../state/store';

/** Saves the file that is selected now, even if the view has not caught up with it yet. */
export function downloadSelected(): void {
  const { place } = useStore.getState();
  if (!place || !('file' in place.at)) return;
  const address = { stack: place.stack, file: place.at.file };
  void runJob('Downloading', async (options) => {
    const { path, incomplete } = await api.files.details(address);
    const partial = incomplete !== undefined;
    const name = baseName(path) + (partial ? '.incomplete' : '');
    await fill(name, downloadSink(name), (onPiece) =>
      api.files.stream({ ...address, partial }, { ...options, onPiece }),
    );
    if (partial || !isChangedByBrowsers(safeFileName(name))) return;
    showFailure(`The browser changes the name ${name} in a download, so the game would not find the file.`, {
      label: 'Download it in a ZIP, which keeps the name',
      run: () => downloadZipped(address, `${withoutExtension(name)}.zip`),
    });
  });
}

function downloadZipped({ stack, file }: FileAddress, name: string): void {
  const request = { stack, scope: { folders: [], files: [file] } };
  void runJob('Downloading', (options) =>
    fill(name, downloadSink(name), (onPiece) => api.jobs.exportZip(request, { ...options, onPiece })),
  );
}
