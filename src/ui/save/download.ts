import type { Bytes } from '../../bytes/arrays';
import { MiB } from '../../bytes/limits';
import { safeFileName } from '../../workspace/export/safe-paths';
import { createScratchFile, type ScratchFile } from './scratch-file';
import type { Sink } from './sink';

const MAX_IN_MEMORY = 64 * MiB;
/** Long enough for the browser to ask where to save, and to copy a very large file. */
const KEEP_MS = 30 * 60_000;
const KEEP_SMALL_MS = 60_000;

export function startDownload(name: string, content: Blob, release?: () => void): void {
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

/**
 * Collects a download: in memory while it is small, then in the browser's private storage.
 * It ends wholly in one or the other, because Firefox reads a blob that mixes the two into memory to download it.
 */
export class Gathering {
  private readonly parts: Blob[] = [];
  private size = 0;
  private scratch?: ScratchFile;

  async write(chunk: Bytes): Promise<void> {
    if (this.size <= MAX_IN_MEMORY && this.size + chunk.length > MAX_IN_MEMORY) {
      this.scratch = await createScratchFile();
      await this.scratch?.write(new Blob(this.parts.splice(0)), 0);
    }
    const offset = this.size;
    this.size += chunk.length;
    if (this.scratch) await this.scratch.write(chunk, offset);
    else this.parts.push(new Blob([chunk]));
  }

  /** `patches` overwrite what has been written. */
  async finish(patches: { bytes: Bytes; offset: number }[] = []): Promise<Blob> {
    if (!this.scratch) {
      return patches.reduce(
        (blob, { bytes, offset }) => new Blob([blob.slice(0, offset), bytes, blob.slice(offset + bytes.length)]),
        new Blob(this.parts),
      );
    }
    for (const { bytes, offset } of patches) await this.scratch.write(bytes, offset);
    return this.scratch.finish();
  }

  async discard(): Promise<void> {
    await this.scratch?.discard();
  }
}

export function downloadSink(name: string): Sink {
  const gathering = new Gathering();
  return {
    write: (chunk) => gathering.write(chunk),
    close: async () => startDownload(name, await gathering.finish(), () => gathering.discard()),
    discard: () => gathering.discard(),
  };
}
