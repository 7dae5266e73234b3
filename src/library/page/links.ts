import { type Bytes, utf8 } from '../../bytes/arrays';
import type { Weight, WeightsOf } from '../../model/record-rules';
import { decodeFile } from '../../workspace/decode/decode';
import type { Finding } from '../../workspace/findings';
import { type DanglingLinks, danglingLinks, missingBaseOf } from '../../workspace/links/dangling';
import { linkGraphOf, type MissingFile } from '../../workspace/links/graph';
import { labelRecords } from '../../workspace/links/labels';
import { type Card, type Meaning, StringResolver } from '../../workspace/links/meaning';
import { type Needs, needsOf, unopenedArchivesOf } from '../../workspace/links/needs';
import { usersOfAny } from '../../workspace/links/relink';
import { chooseLanguage, tagsOf } from '../../workspace/links/tags';
import { type Chain, chainTo, Usage, type UsageNode } from '../../workspace/links/usage';
import { weightsUnder } from '../../workspace/links/weights';
import { Recent } from '../../workspace/recent';
import { classOf } from '../../workspace/records/record-sheet';
import type { Call } from '../../workspace/service';
import { BYTE_ORDER_MARK, formatRows } from '../../workspace/sheets/output';
import { TableSheet } from '../../workspace/sheets/table-sheet';
import { type FileRef, perCatalog } from '../../workspace/stack/catalog';
import type { Layer } from '../../workspace/stack/layer';
import type { Stack } from '../../workspace/stack/stack';
import { type FileRow, fileRow } from '../../workspace/tree/rows';
import { filesIn } from '../../workspace/tree/scope';
import type { Workspace } from '../../workspace/workspace';
import { targetFor } from '../links';
import type { FileAddress, ShapeAddress } from './files';
import type { StacksUpdate } from './stacks';
import type { NodeRef, Page, RowRange } from './tree';
import { viewOf } from './views';

export interface TextStatus {
  languages: string[];
  language?: string;
  /** The file to add, while there are no texts. */
  missingArchive?: string;
  /** Set in its place where such an archive is open: why it gives no texts here. */
  unusedArchive?: string;
  findings: Finding[];
}

export function textStatus(id: number, _call: Call, workspace: Workspace): TextStatus | undefined {
  const stack = workspace.stack(id);
  const rules = stack.game.recordRules;
  if (!rules) return undefined;
  const { languages, language, isEmpty, findings } = tagsOf(stack, rules);
  const isText = ({ name }: Layer): boolean => rules.languageOf(name) !== undefined;
  const open = isEmpty
    ? (stack.layers.findLast(isText) ?? workspace.layers.findLast((layer) => isText(layer) && !layer.input.sample))
    : undefined;
  const unusedArchive = open && `${open.name} ${whyUnused(open, stack)}`;
  return {
    languages,
    language,
    missingArchive: isEmpty && !open ? rules.textArchive : undefined,
    unusedArchive,
    findings,
  };
}

function whyUnused(layer: Layer, { layers }: Stack): string {
  if (!layers.includes(layer)) return 'is open in another stack. Move it here from its menu';
  return layer.enabled ? 'holds no tag files' : 'is switched off';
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
  const interpreter = await StringResolver.of(workspace, stack);
  return values.map((value) => interpreter?.meaningOf(value));
}

export async function card(
  { stack, file, settings }: ShapeAddress,
  _call: Call,
  workspace: Workspace,
): Promise<Card | undefined> {
  const catalog = workspace.catalog(stack);
  const { shape } = await decodeFile(catalog, catalog.fileOf(file), workspace.host, 'record', settings);
  return (await StringResolver.of(workspace, stack))?.cardOf(shape.fields);
}

/**
 * Finds the links with progress, so that the calls below answer at once: those that the needs of `file` take, or else all.
 * Gives the number of unreadable files.
 */
export async function findLinks(
  { stack, file }: { stack: number; file?: FileRef },
  call: Call,
  workspace: Workspace,
): Promise<number> {
  if (!file) return (await linkGraphOf(workspace.stack(stack), workspace, call)).unreadable().length;
  const { graph, files } = await needsAt({ stack, file }, call, workspace);
  return graph.unreadable(files).length;
}

const needsAt = ({ stack, file }: FileAddress, call: Call, workspace: Workspace): Promise<Needs> =>
  needsOf(workspace.stack(stack), [workspace.catalog(stack).fileOf(file)], workspace, call);

export interface NeedsSummary {
  /** Of the needed files that the stack has. */
  found: number;
  /** Those in archives that are not open are counted apart. */
  missing: number;
  unchecked: number;
  unopenedArchives: string[];
  /** The game's own database, if it is not open: what a mod needs of it then counts as missing. */
  missingBase?: string;
}

export async function needsSummary(address: FileAddress, call: Call, workspace: Workspace): Promise<NeedsSummary> {
  const all = await needsAt(address, call, workspace);
  const absent = all.reached.flatMap(({ target }) => all.graph.missing.get(target) ?? []);
  const unchecked = absent.filter(({ unopenedArchive }) => unopenedArchive).length;
  return {
    found: all.reached.length - absent.length,
    missing: absent.length - unchecked,
    unchecked,
    unopenedArchives: unopenedArchivesOf(all),
    missingBase: missingBaseOf(workspace.stack(address.stack)),
  };
}

export interface NeedRow extends MissingFile {
  /** Absent where the stack does not have it. */
  file?: FileRow;
  /** The nearest file that names it, and where. */
  user: FileRow;
  key: string;
  depth: number;
}

export async function needs(
  { onlyMissing, start, count, ...address }: FileAddress & { onlyMissing: boolean } & RowRange,
  call: Call,
  workspace: Workspace,
): Promise<Page<NeedRow>> {
  const { graph, reached } = await needsAt(address, call, workspace);
  const listed = onlyMissing ? reached.filter(({ target }) => graph.isDangling(target)) : reached;
  return {
    total: listed.length,
    rows: listed.slice(start, start + count).map(({ target, use, depth }) => ({
      ...(graph.missing.get(target) ?? { path: graph.pathOf(target), file: fileRow(graph.catalog, target) }),
      user: fileRow(graph.catalog, graph.userOf(use)),
      key: graph.keyOf(use),
      depth,
    })),
  };
}

const recentUsages = perCatalog(() => new Recent<Usage>(2));
const recentNodes = perCatalog(() => new Recent<UsageNode[]>(2));
const recentDangling = perCatalog(() => new Recent<DanglingLinks>(2));

async function usageOf({ stack, file: ref }: FileAddress, call: Call, workspace: Workspace): Promise<Usage> {
  const graph = await linkGraphOf(workspace.stack(stack), workspace, call);
  const target = targetFor(graph, graph.catalog.fileOf(ref));
  return recentUsages(graph.catalog).get(`${target}`, async () => new Usage(graph, target));
}

export interface UsageSummary {
  direct: number;
  total: number;
  /** Whether any user picks what it names at random. */
  hasWeights: boolean;
  /** The commonest first. */
  classes: [name: string, count: number][];
}

export async function usageSummary(address: FileAddress, call: Call, workspace: Workspace): Promise<UsageSummary> {
  const { nearest, graph } = await usageOf(address, call, workspace);
  const classes = new Map<string, number>();
  let direct = 0;
  for (const [file, { depth }] of nearest) {
    const name = classOf(graph.catalog, file);
    classes.set(name, (classes.get(name) ?? 0) + 1);
    if (depth === 1) direct++;
  }
  const weightsOf = await workspace.stack(address.stack).game.recordRules?.loadWeigher();
  // Whether a key has a weight depends on the class, so one record of each class and key is looked at.
  const tried = new Set<string>();
  const hasWeights = [...nearest].some(([file, { target }]) =>
    graph.usesBy(file).some((use) => {
      const pair = `${classOf(graph.catalog, file)} ${graph.keyOf(use)}`;
      if (!weightsOf || graph.targetOf(use) !== target || tried.has(pair)) return false;
      tried.add(pair);
      return weightsUnder(graph.catalog, file, [graph.keyOf(use)], weightsOf).length > 0;
    }),
  );
  return { direct, hasWeights, total: nearest.size, classes: [...classes].sort((a, b) => b[1] - a[1]) };
}

/** The tree of users, or all those of one class as a list. */
export type UsageView = { opensAll: boolean; toggled: Chain[] } | { className: string };

export interface UserRow extends Pick<UsageNode, 'depth' | 'isOpen' | 'isCycle'> {
  user: FileRow;
  className: string;
  keys: string[];
  /** The path of what it links to. */
  target: string;
  /** Where it is picked from lists at random: one for each such list that has the target. */
  weights: Weight[];
  chain: Chain;
  isUsed: boolean;
}

export async function users(
  { view, start, count, ...address }: FileAddress & { view: UsageView } & RowRange,
  call: Call,
  workspace: Workspace,
): Promise<Page<UserRow>> {
  const usage = await usageOf(address, call, workspace);
  const { catalog } = usage.graph;
  const nodes = await recentNodes(catalog).get(JSON.stringify([address, view]), async () =>
    'className' in view
      ? usage.list((file) => classOf(catalog, file) === view.className)
      : usage.tree(view.opensAll, view.toggled),
  );
  const weightsOf = await workspace.stack(address.stack).game.recordRules?.loadWeigher();
  const rows = nodes.slice(start, start + count).map((node) => userRow(usage, node, weightsOf));
  return { total: nodes.length, rows };
}

function userRow(usage: Usage, node: UsageNode, weightsOf?: WeightsOf): UserRow {
  const { catalog } = usage.graph;
  const keys = usage.keysOf(node);
  const { file, depth, isOpen, isCycle } = node;
  return {
    user: fileRow(catalog, file),
    className: classOf(catalog, file),
    keys,
    weights: weightsOf ? weightsUnder(catalog, node.file, keys, weightsOf) : [],
    target: catalog.path(node.target),
    chain: chainTo(node),
    isUsed: usage.graph.isUsed(file),
    depth,
    isOpen,
    isCycle,
  };
}

/** How many records link to a file or into a folder, and which other files do. */
export async function usersOfNode(
  { stack, node }: { stack: number; node: NodeRef },
  call: Call,
  workspace: Workspace,
): Promise<{ records: number; others: number; example?: string }> {
  const graph = await linkGraphOf(workspace.stack(stack), workspace, call);
  const { catalog } = graph;
  const { records, others } = usersOfAny(
    graph,
    'file' in node ? [catalog.fileOf(node.file)] : await filesIn(catalog, node),
  );
  return {
    records: records.length,
    others: others.length,
    example: others.length > 0 ? catalog.path(others[0]) : undefined,
  };
}

export const databases = (stack: number, _call: Call, workspace: Workspace): { id: number; name: string }[] =>
  workspace.catalog(stack).layers.flatMap(({ id, name, archive }) => (archive.records ? { id, name } : []));

export interface DanglingRow {
  path: string;
  user: FileRow;
  key: string;
}

/** Without `layer`, all the files of the stack. */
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
  const graph = await linkGraphOf(workspace.stack(stack), workspace, call);
  return recentDangling(graph.catalog).get(`${layer} ${filter}`, async () => danglingLinks(graph, layer, filter));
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
  const { graph, uses, paths } = await danglingIn(input, call, workspace);
  return {
    total: uses.length,
    rows: uses.slice(input.start, input.start + input.count).map((use, row) => ({
      path: paths[input.start + row],
      user: fileRow(graph.catalog, graph.userOf(use)),
      key: graph.keyOf(use),
    })),
  };
}

/** Emits the dangling links as CSV. */
export async function danglingCsv(scope: DanglingScope, call: Call<Bytes>, workspace: Workspace): Promise<void> {
  const { graph, uses, paths } = await danglingIn(scope, call, workspace);
  const users = uses.map((use) => graph.userOf(use));
  const cells = {
    missing: paths,
    namedIn: users.map((file) => graph.catalog.path(file)),
    neededAs: uses.map((use) => graph.keyOf(use) ?? null),
    archive: users.map((file) => graph.catalog.layerOf(file).name),
  };
  const columns = Object.entries(cells).map(([name, cells]) => ({ name, type: 'text' as const, cells }));
  const sheet = new TableSheet({ rowCount: uses.length, columns });
  await call.emit(utf8(BYTE_ORDER_MARK));
  for (const { text } of formatRows(sheet, sheet.rows, Object.keys(cells), 'csv')) await call.emit(utf8(text));
}
