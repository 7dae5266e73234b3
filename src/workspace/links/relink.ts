import type { Job } from '../../model/job';
import { foldPath } from '../../model/paths';
import type { Field } from '../../model/records';
import type { Draft } from '../edits/draft';
import { tidyPath } from '../edits/naming';
import { fieldsOf, loadedRecord } from '../records/packed';
import type { Stack } from '../stack/stack';
import type { LinkGraph } from './graph';

export interface Move {
  file: number;
  path: string;
}

/** The files that name any of `files`. Only records can be rewritten. Other files that move along are left out. */
export function usersOfAny(graph: LinkGraph, files: readonly number[]): { records: number[]; others: number[] } {
  const moved = new Set(files);
  const users = [...new Set(files.flatMap((file) => graph.usesOf(file).map((use) => graph.userOf(use))))];
  const isRecord = (file: number): boolean => graph.catalog.layerOf(file).archive.records !== undefined;
  return { records: users.filter(isRecord), others: users.filter((file) => !isRecord(file) && !moved.has(file)) };
}

/** Makes the links of `records` follow the moves. The graph has loaded these records. */
export async function relink(
  { game: { recordRules: rules } }: Stack,
  draft: Draft,
  records: readonly number[],
  moves: readonly Move[],
  job: Job,
): Promise<void> {
  if (!rules) return;
  const { catalog } = draft;
  const newPaths = new Map(moves.map(({ file, path }) => [file, tidyPath(path)]));
  const follow = (value: string): string => {
    const link = rules.parseLink(value);
    const file = link && rules.findTarget(catalog, link);
    const path = file === undefined ? undefined : newPaths.get(file);
    if (!link || file === undefined || path === undefined) return value;
    // The link keeps the folder that names the archive, which the tree may not show.
    const { mount } = catalog.layerOf(file);
    const oldEntry = foldPath(catalog.path(file)).slice(mount.length);
    return rules.spell(link.path.slice(0, link.path.length - oldEntry.length) + path.slice(mount.length));
  };
  for (const file of records) {
    const was = fieldsOf(loadedRecord(catalog, file));
    const fields = was.map(
      (field): Field => (field.type === 'string' ? { ...field, values: field.values.map(follow) } : field),
    );
    await draft.setRecord(file, fields, was);
    await job.takeTurn?.();
    job.signal.throwIfAborted();
  }
}
