import { dirname, join } from 'node:path';

/** Where `file` is written until it is whole, so that a killed command leaves no short file under a real name. */
export const unfinishedPath = (file: string): string => join(dirname(file), `${crypto.randomUUID()}.unfinished`);
