import type { Bytes } from '../../bytes/arrays';
import { MiB } from '../../bytes/limits';
import { safeFileName } from '../../workspace/export/safe-paths';
import { createScratchFile, type ScratchFile } from './scratch-file';
import type { Sink } from './sink';

const MAX_IN_MEMORY = 64 * MiB;
/** A page cannot tell when a download has ended. It waits long enough for a slow disk, or for a usual one if it needs the room. */
const SLOW_COPY = { startMs: 60_000, bytesPerMs: (10 * MiB) / 1000 };
const USUAL_COPY = { startMs: 2000, bytesPerMs: (30 * MiB) / 1000 };

/** The downloads that still take up private storage, the oldest first. */
const held = new Set<{ copiedAt: number; letGo(): Promise<void> }>();

/** `release` gives back the private storage that the content lies in. */
export function startDownload(name: string, content: Blob, release?: () => Promise<void>): void {
  // With this type no browser takes the content for a page, or changes the extension.
  const href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: safeFileName(name) }).click();
  const timeFor = ({ startMs, bytesPerMs }: typeof SLOW_COPY): number => startMs + content.size / bytesPerMs;
  const download = {
    copiedAt: performance.now() + timeFor(USUAL_COPY),
    async letGo(): Promise<void> {
      URL.revokeObjectURL(href);
      await release?.();
      held.delete(download);
    },
  };
  if (content.size > MAX_IN_MEMORY) held.add(download);
  setTimeout(download.letGo, timeFor(SLOW_COPY));
}

/** Where storage is full, earlier downloads make room once the browser has had the time to copy them. */
async function writeMakingRoom(scratch: ScratchFile, content: Bytes | Blob, offset: number): Promise<void> {
  for (const earlier of held) {
    try {
      // Writing transfers the buffer, and the bytes may be needed again.
      return await scratch.write(content.slice(), offset);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'QuotaExceededError')) throw error;
      await new Promise((resolve) => setTimeout(resolve, earlier.copiedAt - performance.now()));
      await earlier.letGo();
    }
  }
  return scratch.write(content, offset);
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
      if (this.scratch) await writeMakingRoom(this.scratch, new Blob(this.parts.splice(0)), 0);
    }
    const offset = this.size;
    this.size += chunk.length;
    if (this.scratch) await writeMakingRoom(this.scratch, chunk, offset);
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
