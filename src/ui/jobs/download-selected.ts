import { runJob } from '../state/jobs';
import { useStore } from '../state/store';

/** Saves the file that is selected now, even if the view has not caught up with it yet. */
export function downloadSelected(): void {
  const { place } = useStore.getState();
  if (!place || !('file' in place.at)) return;
  const address = { stack: place.stack, file: place.at.file };
  void runJob('Downloading', async (options) => (await import('./download-file')).downloadFile(address, options));
}
