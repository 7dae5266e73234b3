import { runJob } from '../state/jobs';
import { currentStack, pickedScope, treeOf, useStore } from '../state/store';
import { exportAsZip } from './exporting';

/** Saves the file that is selected now, even if the view has not caught up with it yet. Several go into a ZIP. */
export function downloadSelected(): void {
  const { place } = useStore.getState();
  const stack = currentStack();
  if (stack && treeOf(stack.id).picked.size > 1) return void exportAsZip(stack, pickedScope(treeOf(stack.id)));
  if (!place || !('file' in place.at)) return;
  const address = { stack: place.stack, file: place.at.file };
  void runJob('Downloading', async (options) => (await import('./download-file')).downloadFile(address, options));
}
