import { safeFileName } from '../../workspace/export/safe-paths';
import { downloadSink } from './download';
import { explainWriteError, fileSink, type Sink } from './sink';

declare global {
  interface Window {
    showSaveFilePicker?(options: object): Promise<FileSystemFileHandle & { remove?(): Promise<void> }>;
  }
}

/** The picker empties the file that is picked, so it must not offer the open archives. */
const ZIP_ONLY = { types: [{ accept: { 'application/zip': ['.zip'] } }], excludeAcceptAllOption: true };

/** Asks where to save a ZIP, or else makes a plain download. Fails as cancelled if the user closes the picker. */
export async function pickSink(name: string): Promise<Sink> {
  try {
    const handle = await window.showSaveFilePicker?.({ suggestedName: safeFileName(name), ...ZIP_ONLY });
    if (handle) return await fileSink(handle, () => handle.remove?.());
  } catch (error) {
    // The picker is refused inside a frame of another site.
    if (!(error instanceof DOMException && error.name === 'SecurityError')) throw explainWriteError(name, error);
  }
  return downloadSink(name);
}
