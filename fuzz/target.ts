import { readdirSync, statSync } from 'node:fs';
import type { Bytes } from '../src/bytes/arrays';
import { toFailure } from '../src/bytes/errors';
import { KiB } from '../src/bytes/limits';
import { CORPUS, corpusBytes, corpusPath } from '../src/testing/corpus';
import type { Random } from './mutate';

/** Sound bytes, and what to do with a damaged copy of them. `run` throws a RummageError to refuse it. */
export interface Seed {
  name: string;
  bytes: Bytes;
  isText?: boolean;
  run(damaged: Bytes, random: Random): unknown;
}

export interface Target {
  name: string;
  /** Its part of a run's cases. Slow targets have less. */
  share: number;
  seeds(): Seed[] | Promise<Seed[]>;
}

/** Lets a case go on after a refusal. Any other exception is a finding. */
export async function unlessRefused<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (toFailure(error).kind === 'internal') throw error;
    return undefined;
  }
}

const MAX_CORPUS_SEED = 48 * KiB;

/** The small real files with one of these extensions; none without a corpus. */
export function corpusFiles(extensions: readonly string[]): { name: string; bytes: Bytes }[] {
  if (!CORPUS) return [];
  return readdirSync(CORPUS, { recursive: true, encoding: 'utf8' })
    .filter((name) => extensions.some((extension) => name.toLowerCase().endsWith(`.${extension}`)))
    .filter((name) => statSync(corpusPath(name)).isFile() && statSync(corpusPath(name)).size <= MAX_CORPUS_SEED)
    .sort()
    .map((name) => ({ name, bytes: corpusBytes(name) }));
}
