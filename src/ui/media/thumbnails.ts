import { toFailure } from '../../bytes/errors';
import type { Thumbnail } from '../../workspace/convert/thumbnails';
import type { FileRef } from '../../workspace/stack/catalog';
import { api } from '../api';

const FILES_PER_CALL = 12;
const CALLS_AT_ONCE = Math.max(2, navigator.hardwareConcurrency);
/** This many thumbnails fill several screens and take at most 50 MB. */
const KEPT = 1200;

const keyOf = ({ layer, entry }: FileRef): string => `${layer} ${entry}`;

/** Fetches the thumbnails that are on screen, a few at a time, so that scrolling on leaves no queue behind. */
export class Thumbnails {
  private readonly known = new Map<string, Thumbnail>();
  private readonly asked = new Set<string>();
  private readonly listeners = new Set<() => void>();
  private wanted: readonly FileRef[] = [];
  private calls = 0;

  constructor(private readonly stack: number) {}

  get(file: FileRef): Thumbnail | undefined {
    return this.known.get(keyOf(file));
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Replaces the list of wanted thumbnails, which are given with the most urgent first. */
  want(files: readonly FileRef[]): void {
    this.wanted = files;
    while (this.calls < CALLS_AT_ONCE) {
      const missing = files.filter((file) => !this.get(file) && !this.asked.has(keyOf(file)));
      if (missing.length === 0) return;
      void this.fetch(missing.slice(0, FILES_PER_CALL));
    }
  }

  private async fetch(files: FileRef[]): Promise<void> {
    this.calls++;
    for (const file of files) this.asked.add(keyOf(file));
    const thumbnails = await api.media
      .thumbnails({ stack: this.stack, files })
      .catch((error) => files.map(() => ({ failure: toFailure(error) })));
    files.forEach((file, index) => {
      this.asked.delete(keyOf(file));
      this.known.set(keyOf(file), thumbnails[index]);
    });
    const stillWanted = new Set(this.wanted.map(keyOf));
    for (const key of this.known.keys()) {
      if (this.known.size <= KEPT) break;
      if (!stillWanted.has(key)) this.known.delete(key);
    }
    for (const listener of this.listeners) listener();
    this.calls--;
    this.want(this.wanted);
  }
}
