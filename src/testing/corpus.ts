import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';

/** The folder of real files. Tests that need it are skipped without it. */
export const CORPUS = process.env.RUMMAGE_CORPUS;

export const corpusPath = (path: string) => join(CORPUS ?? '', path);
export const corpusBytes = (path: string) => new Uint8Array(readFileSync(corpusPath(path)));
export const sha256 = (bytes: Uint8Array) => createHash('sha256').update(bytes).digest('hex');

/** The archives in and below one corpus folder that have a list of expected entries. */
export function corpusArchives(folder: string) {
  if (!CORPUS) return [];
  const suffix = '.expected.tsv';
  return readdirSync(corpusPath(folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(suffix))
    .map((name) => `${folder}/${name.slice(0, -suffix.length).replaceAll(sep, '/')}`)
    .filter((path) => existsSync(corpusPath(path)) && statSync(corpusPath(path)).isFile());
}

export function readExpectedList(path: string) {
  return readFileSync(corpusPath(path), 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split('\t'))
    .map(([path, size, hash]) => ({ path, size: Number(size), hash }));
}
