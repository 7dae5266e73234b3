import { baseName } from '../../model/paths';
import { api } from '../api';
import { downloadSink } from '../save/download';
import { fill } from '../save/sink';
import { runJob } from '../state/jobs';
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
  });
}
