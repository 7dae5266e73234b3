import { safeFileName } from '../../workspace/export/safe-paths';
import { downloadSink } from './download';
import { explainWriteError, fileSink, type Sink } from './sink';

declare global {
  interface Window {
    showSaveFilePicker?(options: {
      suggestedName: string;
    }): Promise<FileSystemFileHandle & { remove?(): Promise<void> }>;
  }
}

/** Asks where to save, or else makes a plain download. Fails as cancelled if the user thinks better of it. */
export async function pickSink(name: string): Promise<Sink> {
  try {
    const handle = await window.showSaveFilePicker?.({ suggestedName: safeFileName(name) });
    if (handle) return await fileSink(handle, () => handle.remove?.());
  } catch (error) {
    // The picker is refused inside a frame of another site.
    if (!(error instanceof DOMException && error.name === 'SecurityError')) throw explainWriteError(name, error);
  }
  return downloadSink(name);
}
