import { decodeFile } from '../../workspace/decode/decode';
import type { Finding } from '../../workspace/findings';
import { type DanglingLinks, danglingLinks, missingBaseOf } from '../../workspace/links/dangling';
import { labelRecords } from '../../workspace/links/labels';
import { linkIndexOf } from '../../workspace/links/link-index';
import { type Card, Interpreter, type Meaning } from '../../workspace/links/meaning';
import { chooseLanguage, tagsOf } from '../../workspace/links/tags';
import { type Chain, chainTo, Usage, type UsageNode } from '../../workspace/links/usage';
import { Recent } from '../../workspace/recent';
import { classOf } from '../../workspace/records/record-sheet';
import type { Call } from '../../workspace/service';
import { type Catalog, perCatalog } from '../../workspace/stack/catalog';
import { type FileRow, fileRow } from '../../workspace/tree/rows';
import type { Workspace } from '../../workspace/workspace';
import type { FileAddress, ShapeAddress } from './files';
import type { StacksUpdate } from './stacks';
import type { Page, RowRange } from './tree';
import { viewOf } from './views';

export interface TextStatus {
  languages: string[];
  language?: string;
  /** The file to add, while there are no texts. */
  missingArchive?: string;
  findings: Finding[];
}

export function textStatus(id: number, _call: Call, workspace: Workspace): TextStatus | undefined {
  const stack = workspace.stack(id);
  const rules = stack.game.recordRules;
  if (!rules) return undefined;
  const { languages, language, isEmpty, findings } = tagsOf(stack, rules);
  return { languages, language, missingArchive: isEmpty ? rules.textArchive : undefined, findings };
}

export function setLanguage(
  input: { stack: number; language: string },
  _call: Call,
  workspace: Workspace,
): StacksUpdate {
  chooseLanguage(workspace.stack(input.stack), input.language);
  return { stacks: viewOf(workspace) };
}

export async function label(stack: number, call: Call, workspace: Workspace): Promise<StacksUpdate> {
  await labelRecords(workspace.stack(stack), workspace.pool, call);
  return { stacks: viewOf(workspace) };
}

export async function meanings(
  { stack, values }: { stack: number; values: string[] },
  _call: Call,
  workspace: Workspace,
): Promise<(Meaning | undefined)[]> {
  const interpreter = await Interpreter.of(workspace, stack);
  return values.map((value) => interpreter?.meaningOf(value));
}

export async function card(
  { stack, file, settings }: ShapeAddress,
  _call: Call,
  workspace: Workspace,
): Promise<Card | undefined> {
  const catalog = workspace.catalog(stack);
  const { shape } = await decodeFile(catalog, catalog.fileOf(file), workspace.host, 'record', settings);
  return (await Interpreter.of(workspace, stack))?.cardOf(shape.fields);
}

/** Finds the links with progress, so that the calls below answer at once. Gives the number of unreadable records. */
export async function scan(stack: number, call: Call, workspace: Workspace): Promise<number> {
  return (await linkIndexOf(workspace.stack(stack), workspace.pool, call)).unreadable().length;
}

const recentUsages = perCatalog(() => new Recent<Usage>(2));
const recentNodes = perCatalog(() => new Recent<UsageNode[]>(2));
const recentDangling = perCatalog(() => new Recent<DanglingLinks>(2));

async function usageOf({ stack, file: ref }: FileAddress, call: Call, workspace: Workspace): Promise<Usage> {
  const index = await linkIndexOf(workspace.stack(stack), workspace.pool, call);
  const file = index.catalog.fileOf(ref);
  // Links lead to the winning copy, so a shadowed one answers for that.
  const target = index.isUsed(file) ? file : index.catalog.copiesOf(file)[0];
  return recentUsages(index.catalog).get(`${target}`, async () => new Usage(index, target));
}

export interface UsageSummary {
  direct: number;
  total: number;
  /** The commonest first. */
  classes: [name: string, count: number][];
}

export async function usageSummary(address: FileAddress, call: Call, workspace: Workspace): Promise<UsageSummary> {
  const { nearest, index } = await usageOf(address, call, workspace);
  const classes = new Map<string, number>();
  let direct = 0;
  for (const [file, { depth }] of nearest) {
    const name = classOf(index.catalog, file);
    classes.set(name, (classes.get(name) ?? 0) + 1);
    if (depth === 1) direct++;
  }
  return { direct, total: nearest.size, classes: [...classes].sort((a, b) => b[1] - a[1]) };
}

/** The tree of users, or all those of one class as a list. */
export type UsageView = { opensAll: boolean; toggled: Chain[] } | { className: string };

export interface UserRow extends Pick<UsageNode, 'depth' | 'isOpen' | 'isCycle'> {
  user: FileRow;
  className: string;
  keys: string[];
  /** The path of what it links to. */
  target: string;
  chain: Chain;
  isUsed: boolean;
}

export async function users(
  { view, start, count, ...address }: FileAddress & { view: UsageView } & RowRange,
  call: Call,
  workspace: Workspace,
): Promise<Page<UserRow>> {
  const usage = await usageOf(address, call, workspace);
  const { catalog } = usage.index;
  const nodes = await recentNodes(catalog).get(JSON.stringify([address, view]), async () =>
    'className' in view
      ? usage.list((file) => classOf(catalog, file) === view.className)
      : usage.tree(view.opensAll, view.toggled),
  );
  return { total: nodes.length, rows: nodes.slice(start, start + count).map((node) => userRow(catalog, usage, node)) };
}

function userRow(catalog: Catalog, usage: Usage, node: UsageNode): UserRow {
  const { file, depth, isOpen, isCycle } = node;
  return {
    user: fileRow(catalog, file),
    className: classOf(catalog, file),
    keys: usage.keysOf(node),
    target: catalog.path(node.target),
    chain: chainTo(node),
    isUsed: usage.index.isUsed(file),
    depth,
    isOpen,
    isCycle,
  };
}

export const databases = (stack: number, _call: Call, workspace: Workspace): { id: number; name: string }[] =>
  workspace.catalog(stack).layers.flatMap(({ id, name, archive }) => (archive.records ? { id, name } : []));

export interface DanglingRow {
  path: string;
  user: FileRow;
  key: string;
}

/** Without `layer`, all the databases of the stack. */
export interface DanglingScope {
  stack: number;
  layer?: number;
  filter: string;
}

async function danglingIn(
  { stack, layer, filter }: DanglingScope,
  call: Call,
  workspace: Workspace,
): Promise<DanglingLinks> {
  const index = await linkIndexOf(workspace.stack(stack), workspace.pool, call);
  return recentDangling(index.catalog).get(`${layer} ${filter}`, async () => danglingLinks(index, layer, filter));
}

export interface DanglingSummary extends Pick<DanglingLinks, 'pathCount' | 'unopenedArchives'> {
  /** The game's own database, if it is not open: a mod's links into it then dangle. */
  missingBase?: string;
}

export async function danglingSummary(
  scope: DanglingScope,
  call: Call,
  workspace: Workspace,
): Promise<DanglingSummary> {
  const { pathCount, unopenedArchives } = await danglingIn(scope, call, workspace);
  return { pathCount, unopenedArchives, missingBase: missingBaseOf(workspace.stack(scope.stack)) };
}

export async function dangling(
  input: DanglingScope & RowRange,
  call: Call,
  workspace: Workspace,
): Promise<Page<DanglingRow>> {
  const { index, uses, paths } = await danglingIn(input, call, workspace);
  return {
    total: uses.length,
    rows: uses.slice(input.start, input.start + input.count).map((use, row) => ({
      path: paths[input.start + row],
      user: fileRow(index.catalog, index.userOf(use)),
      key: index.keyOf(use),
    })),
  };
}
