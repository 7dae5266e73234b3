import type { Bytes } from '../../bytes/arrays';
import { MiB } from '../../bytes/limits';
import { safeFileName } from '../../workspace/export/safe-paths';
import { createScratchFile, type ScratchFile } from './scratch-file';
import type { Sink } from './sink';

const MAX_IN_MEMORY = 128 * MiB;
/** Long enough for the browser to ask where to save, and to copy a very large file. */
const KEEP_MS = 30 * 60_000;
const KEEP_SMALL_MS = 60_000;

function startDownload(name: string, content: Blob, release?: () => void): void {
  // With this type no browser takes the content for a page, or changes the extension.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: safeFileName(name) }).click();
  const letGo = (): void => {
    URL.revokeObjectURL(href);
    release?.();
  };
  setTimeout(letGo, content.size > MAX_IN_MEMORY ? KEEP_MS : KEEP_SMALL_MS);
}

export function downloadBytes(name: string, content: Bytes | string): void {
  startDownload(name, new Blob([content]));
}

/** Gathers a plain download: in memory while it is small, then in the browser's private storage. */
export function downloadSink(name: string): Sink {
  const parts: Blob[] = [];
  let size = 0;
  let scratch: ScratchFile | undefined;
  return {
    async write(chunk) {
      if (size <= MAX_IN_MEMORY && size + chunk.length > MAX_IN_MEMORY) scratch = await createScratchFile();
      size += chunk.length;
      if (scratch) await scratch.write(chunk);
      else parts.push(new Blob([chunk]));
    },
    async close() {
      await scratch?.close();
      startDownload(name, new Blob(scratch ? [...parts, await scratch.read()] : parts), scratch?.discard);
    },
    discard: async () => scratch?.discard(),
  };
}
