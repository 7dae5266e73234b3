import { invalid } from '../bytes/errors';
import type { Job } from '../model/job';
import { plural } from '../model/wording';
import { assetContext } from '../workspace/decode/context';
import { lookupsOf } from '../workspace/decode/lookups';
import { hasReferrers } from '../workspace/decode/referrers';
import { type Finding, findingAbout } from '../workspace/findings';
import { danglingLinks, missingBaseOf } from '../workspace/links/dangling';
import { type LinkGraph, linkGraphOf, partialGraphOf } from '../workspace/links/graph';
import { type Needs, needsOf, unopenedArchivesOf } from '../workspace/links/needs';
import { Usage } from '../workspace/links/usage';
import { recoverNames } from '../workspace/names/recover';
import type { Catalog } from '../workspace/stack/catalog';
import type { Stack } from '../workspace/stack/stack';
import { filesIn, type Scope } from '../workspace/tree/scope';
import type { Workspace } from '../workspace/workspace';
import { plainFindings } from './findings';
import type { Link, LinkResult } from './types/results';

/** A scope, or a scope together with everything that it needs. */
export type ScopeWithNeeds = Scope | { withNeeds: Scope };

/** Files to export or save, and what there is to tell about their needs. */
export interface ChosenFiles {
  catalog: Catalog;
  files: readonly number[];
  findings: Finding[];
}

function linkOf(graph: LinkGraph, use: number): Link {
  const target = graph.targetOf(use);
  return {
    from: graph.pathOf(graph.userOf(use)),
    to: graph.pathOf(target),
    field: graph.keyOf(use),
    missing: graph.missing.has(target),
  };
}

const resultOf = (graph: LinkGraph, uses: number[], notes: string[] = [], read?: number[]): LinkResult => ({
  links: uses.map((use) => linkOf(graph, use)),
  notes,
  findings: plainFindings(graph.unreadable(read)),
});

const unopenedNotes = (archives: readonly string[]): string[] =>
  archives.length > 0 ? [`not given, so links into them were not checked: ${archives.join(', ')}`] : [];

/**
 * For a path that no file has, the file that the game loads in its place and the table that says so. Ragnarok's
 * `guild_vs1-1.rsw` is such a map. There are none for any other path.
 */
export async function filesOfAlias({ host }: Workspace, { catalog }: Stack, path: string, job: Job): Promise<number[]> {
  const { resolve } = assetContext({ path: '', codePage: 'utf-8' }, lookupsOf(catalog), host, job);
  const found = await Promise.all(['alias', 'aliases'].map((role) => resolve({ path, role })));
  const files = found.flatMap((other) => (other === undefined ? [] : (catalog.find(other) ?? [])));
  return new Set(files).size === found.length ? files : [];
}

/** The links that a file makes and, if `transitive`, those of all that it needs. Only those files are read. */
export async function linksFrom(
  workspace: Workspace,
  stack: Stack,
  fileOrPath: number | string,
  transitive: boolean,
  job: Job,
): Promise<LinkResult> {
  const graph = partialGraphOf(stack);
  const file = typeof fileOrPath === 'string' ? graph.targetAt(fileOrPath) : fileOrPath;
  if (file === undefined || graph.missing.has(file))
    return linksFromAlias(workspace, stack, `${fileOrPath}`, transitive, job);
  const needs = await needsOf(stack, [file], workspace, job, transitive ? Infinity : 1);
  const read = transitive ? needs.files : [file];
  const notes = unopenedArchivesOf(needs).map((archive) => `${archive} is not open, so its files count as missing`);
  return resultOf(
    graph,
    read.flatMap((user) => graph.usesBy(user)),
    notes,
    read,
  );
}

async function linksFromAlias(
  workspace: Workspace,
  stack: Stack,
  path: string,
  transitive: boolean,
  job: Job,
): Promise<LinkResult> {
  const files = await filesOfAlias(workspace, stack, path, job);
  if (files.length === 0) throw invalid(`no file has the path "${path}"`);
  const result = await linksFrom(workspace, stack, files[0], transitive, job);
  const own = files.map((file): Link => ({ from: path, to: stack.catalog.path(file), field: 'alias', missing: false }));
  return { ...result, links: [...own, ...result.links] };
}

/** The target whose users count as a file's. Links lead to the winning copy, so a shadowed one answers for that. */
export const targetFor = (graph: LinkGraph, file: number): number =>
  graph.isUsed(file) ? file : graph.catalog.copiesOf(file)[0];

/** Refuses a stack in which a search for links could find nothing. */
export function expectLinks({ catalog }: Stack): void {
  if (hasReferrers(catalog)) return;
  throw invalid(
    'these archives hold no records, nor other files that name files. Add an archive that does, such as an ARZ',
  );
}

/** The links to a file, or to a path that need not exist, and, if `transitive`, those to its users, the nearest first. */
export async function linksTo(
  workspace: Workspace,
  stack: Stack,
  fileOrPath: number | string,
  transitive: boolean,
  job: Job,
): Promise<LinkResult> {
  const graph = await linkGraphOf(stack, workspace, job);
  const root = typeof fileOrPath === 'string' ? graph.targetAt(fileOrPath) : targetFor(graph, fileOrPath);
  if (root === undefined) return resultOf(graph, [], [`no file has the path "${fileOrPath}", and none names it`]);
  const through = transitive ? [...new Usage(graph, root).nearest.keys()].filter((file) => file !== root) : [];
  const indirect = through.flatMap((user) => graph.usesOf(user)).filter((use) => graph.userOf(use) !== root);
  const direct = graph.usesOf(root);
  const result = resultOf(graph, [...direct, ...indirect]);
  if (typeof fileOrPath === 'string') for (const link of result.links.slice(0, direct.length)) link.to = fileOrPath;
  return result;
}

/** The links that lead nowhere, in the order of the missing paths. */
export async function linksToNowhere(workspace: Workspace, stack: Stack, job: Job): Promise<LinkResult> {
  const { graph, uses, unopenedArchives } = danglingLinks(await linkGraphOf(stack, workspace, job));
  const base = uses.length > 0 && missingBaseOf(stack);
  const notes = base ? [`the game's ${base} is not among the archives, so links into it are listed too`] : [];
  return resultOf(graph, uses, [...notes, ...unopenedNotes(unopenedArchives)]);
}

/** `files` and everything that they need. */
export async function withNeeds(
  workspace: Workspace,
  stack: Stack,
  files: readonly number[],
  job: Job,
): Promise<ChosenFiles> {
  const needs = await needsOf(stack, files, workspace, job);
  const unknown = needs.graph.unreadable(needs.files).map(
    (finding): Finding => ({
      ...finding,
      severity: 'warning',
      message: `what it needs is unknown: ${finding.message}`,
    }),
  );
  return { catalog: needs.graph.catalog, files: needs.files, findings: [...unknown, ...missingFindings(needs)] };
}

/** A warning for each missing file, but only one for all those of an archive that is not open. */
function missingFindings(needs: Needs): Finding[] {
  const { graph, reached } = needs;
  const unopened = unopenedArchivesOf(needs).map((archive): Finding => {
    const { length } = reached.filter(({ target }) => graph.missing.get(target)?.unopenedArchive === archive);
    return {
      severity: 'warning',
      origin: archive,
      message: `it is not open, and should hold ${plural(length, 'needed file')}`,
    };
  });
  const missing = reached
    .filter(({ target }) => graph.isDangling(target))
    .map(({ target, use }) =>
      findingAbout(graph.catalog, graph.userOf(use), 'warning', `it needs ${graph.pathOf(target)}, which is missing`),
    );
  return [...unopened, ...missing];
}

/** Names are recovered first, since that may make a new catalog. */
export async function chooseFiles(
  workspace: Workspace,
  stack: Stack,
  scope: ScopeWithNeeds,
  job: Job,
): Promise<ChosenFiles> {
  await recoverNames(workspace, stack, job);
  if ('withNeeds' in scope) return withNeeds(workspace, stack, await filesIn(stack.catalog, scope.withNeeds), job);
  const { catalog } = stack;
  return { catalog, files: await filesIn(catalog, scope), findings: [] };
}
