import { dirname, join } from 'node:path';

/** Where `file` is written until it is whole, so that a killed command leaves no short file under a real name. */
export const unfinishedPath = (file: string): string => join(dirname(file), `${crypto.randomUUID()}.unfinished`);

/** Whether a file of this name is what a killed command left behind. */
export const isUnfinished = (name: string): boolean =>
  /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\.unfinished$/.test(name);
