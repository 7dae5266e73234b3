import type { Bytes } from '../../bytes/arrays';

/** A sound file that browsers decode themselves. */
export interface Sound {
  bytes: Bytes;
  mediaType: string;
  /** How the file holds its samples, for people: "PCM, 16-bit, 22,050 Hz, mono". */
  storage: string;
}
