import { Mark } from '../../model/entries';
import type { Job } from '../../model/job';
import { inNaturalOrder } from '../../model/natural-order';
import { foldPath } from '../../model/paths';
import type { Workers } from '../links/asset-links';
import { Tags, tagsOf } from '../links/tags';
import { Catalog, type FileRef } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import { checkFiles } from './contents';
import { checkGameRules } from './game-rules';
import { checkLinks } from './missing-files';
import { checkTags } from './missing-tags';
import type { CheckRun, Fault } from './run';
import { checkTemplates } from './templates';

const RULES = [checkLinks, checkTags, checkTemplates, checkFiles, checkGameRules];

/** One thing that is missing or wrong, with every place at which it shows. */
export interface PlacedFinding extends Required<Fault> {
  places: { ref: FileRef; path: string; field?: string }[];
}

export interface CheckReport {
  /** How many files were checked. */
  checked: number;
  /** Errors first. */
  findings: PlacedFinding[];
  /** What could not be checked. */
  notes: string[];
}

interface Found {
  file: number;
  field?: string;
  fault: Fault;
}

async function runRules(run: Omit<CheckRun, 'report' | 'note'>): Promise<{ found: Found[]; notes: string[] }> {
  const [found, notes]: [Found[], string[]] = [[], []];
  for (const rule of RULES) {
    await rule({
      ...run,
      report: (file, fault, field) => void found.push({ file, field, fault }),
      note: (text) => void notes.push(text),
    });
  }
  return { found, notes };
}

const filesOf = (catalog: Catalog): number[] =>
  Array.from(catalog.files).filter((file) => !(catalog.marks(file) & (Mark.deletion | Mark.decoy)));

const tagsIn = (stack: Stack): Tags | undefined => stack.game.recordRules && tagsOf(stack, stack.game.recordRules);

/** Checks the shown files of some layers against the whole stack. */
export async function checkLayers(
  stack: Stack,
  layers: readonly Layer[],
  workers: Workers,
  job: Job,
): Promise<CheckReport> {
  const { catalog, game } = stack;
  const files = filesOf(catalog).filter((file) => layers.includes(catalog.layerOf(file)));
  const { found, notes } = await runRules({ catalog, game, tags: tagsIn(stack), files, users: files, workers, job });
  return { checked: files.length, findings: grouped(catalog, found), notes };
}

/** Finds the problems that the stack has with its edits, and did not have without them. */
export async function checkEdits(stack: Stack, workers: Workers, job: Job): Promise<CheckReport> {
  const { catalog, game } = stack;
  const all = filesOf(catalog);
  const files = all.filter((file) => catalog.layerOf(file).edits.byEntry.has(catalog.entryOf(file)));
  const tags = tagsIn(stack);
  // A file that is gone, or a text that has changed, can break any file of the stack.
  const reachesOthers = catalog.layers.some(
    (layer) =>
      [...layer.edits.byEntry].some(
        ([entry, { name, removed }]) => entry < layer.original.entries.count && (name || removed),
      ) ||
      (layer.edits.count > 0 && tags?.comeFrom(layer)) ||
      (layer.edits.count > 0 && layer.archive.entries.marks.some((marks) => marks & Mark.deletion)),
  );
  const users = reachesOthers ? all : files;
  const { found, notes } = await runRules({ catalog, game, tags, files, users, workers, job });
  const old = await foundBefore(stack, found, new Set(files), workers, job);
  return {
    checked: users.length,
    findings: grouped(
      catalog,
      found.filter((one) => !old.has(keyOf(one))),
    ),
    notes,
  };
}

const keyOf = ({ file, field, fault }: Found): string =>
  JSON.stringify([file, field, fault.rule, foldPath(fault.subject ?? ''), fault.message]);

/** The keys of what the same files showed before the edits. */
async function foundBefore(
  stack: Stack,
  found: readonly Found[],
  edited: ReadonlySet<number>,
  workers: Workers,
  job: Job,
): Promise<Set<string>> {
  if (found.length === 0) return new Set();
  const { catalog: after, game } = stack;
  const catalog = new Catalog(after.layers.map((layer) => layer.unedited()));
  /** By each file as it was: the file that it is now. An added file follows the one that it hides. */
  const successors = new Map<number, number>();
  for (const file of new Set(found.map(({ file }) => file))) {
    const isOnDisk = after.entryOf(file) < after.layerOf(file).original.entries.count;
    const was = isOnDisk
      ? catalog.bases[after.layerIndexOf(file)] + after.entryOf(file)
      : catalog.find(after.path(file));
    if (was !== undefined) successors.set(was, file);
  }
  const users = [...successors.keys()];
  const files = users.filter((file) => edited.has(successors.get(file) as number));
  const tags = game.recordRules && new Tags(catalog, game.recordRules, tagsIn(stack)?.language);
  const before = await runRules({ catalog, game, tags, files, users, workers, job });
  return new Set(before.found.map((one) => keyOf({ ...one, file: successors.get(one.file) ?? -1 })));
}

function grouped(catalog: Catalog, found: readonly Found[]): PlacedFinding[] {
  const findings = new Map<string, PlacedFinding>();
  const seen = new Set<string>();
  for (const { file, field, fault } of found.toSorted((a, b) => a.file - b.file)) {
    const path = catalog.path(file);
    const { subject = path } = fault;
    const key = `${fault.rule} ${foldPath(subject)}\n${fault.message}`;
    const finding = findings.get(key) ?? { ...fault, subject, places: [] };
    findings.set(key, finding);
    const place = `${file} ${field} ${key}`;
    if (!seen.has(place)) finding.places.push({ ref: catalog.refOf(file), path, field });
    seen.add(place);
  }
  const ordered = inNaturalOrder([...findings.values()], ({ rule, subject }) => `${rule} ${subject}`);
  return ['error', 'warning'].flatMap((wanted) => ordered.filter(({ severity }) => severity === wanted));
}
