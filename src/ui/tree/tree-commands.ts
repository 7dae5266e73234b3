import type { NodeRef } from '../../library/page/tree';
import { folderOf, foldPath } from '../../model/paths';
import type { Listing, Row } from '../../workspace/tree/rows';
import { api } from '../api';
import type { MenuItem } from '../controls/Menu';
import { itemsForFile, itemsForFolder, itemsForPicked } from '../menus/context-items';
import { showError } from '../state/messages';
import { goTo } from '../state/navigation';
import { currentStack, type TreeState, targetKey, treeOf, updateTree, useStore } from '../state/store';
import { keepShown } from '../state/tabs';

/** Letters typed within this time of each other spell one name. */
const TYPE_AHEAD_MS = 700;

export const nodeOf = (row: Row): NodeRef => (row.kind === 'folder' ? { folder: row.path } : { file: row.ref });

export const listingOf = ({ filter, expanded }: TreeState): Listing =>
  filter.trim() ? { kind: 'contents', of: { filter } } : { kind: 'tree', expanded };

export function selectedNode({ place } = useStore.getState()): NodeRef | undefined {
  return place && ('file' in place.at || 'folder' in place.at) ? place.at : undefined;
}

/** The rows that the page has in hand. */
export interface LoadedRows {
  listing: Listing;
  start: number;
  rows: readonly Row[];
}

/** What the keyboard and the mouse do in a stack's tree. Commands queue up, so fast typing acts on fresh rows. */
export class TreeCommands {
  private loaded?: LoadedRows;
  private queue: Promise<unknown> = Promise.resolve();
  /** Where a selection made with Shift starts. */
  private anchor?: NodeRef;
  private typed = { text: '', at: 0 };

  constructor(private readonly stack: number) {}

  setLoaded(loaded: LoadedRows | undefined): void {
    this.loaded = loaded;
  }

  click(row: Row, { extend, toggle }: { extend: boolean; toggle: boolean }): void {
    this.enqueue(async () => {
      if (toggle) return this.togglePicked(nodeOf(row));
      if (row.kind === 'folder' && !extend) this.setOpen(row.path, !this.isOpen(row.path));
      await this.select(nodeOf(row), { extend, replace: false });
    });
  }

  move(destination: (current: number) => number, extend = false): void {
    this.enqueue(async () => this.selectRow(destination(await this.indexOf(selectedNode())), extend));
  }

  /** Opens a folder, or enters one that is open. */
  forward(): void {
    this.onFolder((path) => (this.isOpen(path) ? this.move((index) => index + 1) : this.setOpen(path, true)));
  }

  /** Opens or closes a folder, and keeps a file in a tab. */
  enter(): void {
    this.onFolder((path) => this.setOpen(path, !this.isOpen(path)));
    this.keep();
  }

  keep(): void {
    this.enqueue(() => 'file' in (selectedNode() ?? {}) && keepShown());
  }

  /** A row that is one of several picked ones stands for them all. The view stays on what it shows. */
  async menuFor(node: NodeRef): Promise<MenuItem[]> {
    await this.queue;
    const stack = currentStack();
    const { picked } = treeOf(this.stack);
    if (!stack) return [];
    if (picked.size > 1 && picked.has(targetKey(node))) return itemsForPicked(stack, picked.size);
    return 'file' in node ? itemsForFile(stack, node.file) : itemsForFolder(stack, node.folder);
  }

  /** Closes a folder, or goes to the one above. */
  back(): void {
    this.enqueue(async () => {
      const node = selectedNode();
      if (!node || this.listed.listing.kind !== 'tree') return;
      if ('folder' in node && this.isOpen(node.folder)) return this.setOpen(node.folder, false);
      const path =
        'folder' in node ? node.folder.slice(0, -1) : await api.files.path({ stack: this.stack, file: node.file });
      const parent = await this.indexOf({ folder: folderOf(path) });
      if (parent >= 0) await this.selectRow(parent, false);
    });
  }

  typeAhead(letter: string): void {
    const now = performance.now();
    const prefix = (now - this.typed.at < TYPE_AHEAD_MS ? this.typed.text : '') + letter;
    this.typed = { text: prefix, at: now };
    this.enqueue(async () => {
      const start = Math.max(0, (await this.indexOf(selectedNode())) + (prefix.length === 1 ? 1 : 0));
      const index = await api.tree.findByPrefix({ ...this.listed, start, prefix });
      if (index >= 0) await this.selectRow(index, false);
    });
  }

  pickCurrent(): void {
    this.enqueue(() => {
      const node = selectedNode();
      if (node) this.togglePicked(node);
    });
  }

  /** Moves without giving up what has been picked. */
  glide(destination: (current: number) => number): void {
    this.enqueue(async () => {
      const row = await this.rowAt(destination(await this.indexOf(selectedNode())));
      if (row) goTo(nodeOf(row), { replace: true });
    });
  }

  private get listed(): { stack: number; listing: Listing } {
    return { stack: this.stack, listing: listingOf(treeOf(this.stack)) };
  }

  /** A row that is already loaded needs no call to the worker, which could be busy with a slow preview. */
  private get fresh(): LoadedRows | undefined {
    return JSON.stringify(this.loaded?.listing) === JSON.stringify(this.listed.listing) ? this.loaded : undefined;
  }

  private enqueue(command: () => unknown): void {
    this.queue = this.queue.then(command).catch(showError);
  }

  private onFolder(act: (path: string) => void): void {
    this.enqueue(() => {
      const node = selectedNode();
      if (node && 'folder' in node) act(node.folder);
    });
  }

  private isOpen(folder: string): boolean {
    return treeOf(this.stack).expanded.includes(foldPath(folder));
  }

  private setOpen(folder: string, open: boolean): void {
    const others = treeOf(this.stack).expanded.filter((path) => path !== foldPath(folder));
    updateTree(this.stack, { expanded: open ? [...others, foldPath(folder)] : others });
  }

  private async indexOf(node: NodeRef | undefined): Promise<number> {
    if (!node) return -1;
    const { fresh } = this;
    const at = fresh?.rows.findIndex((row) => targetKey(nodeOf(row)) === targetKey(node)) ?? -1;
    return fresh && at >= 0 ? fresh.start + at : api.tree.indexOf({ ...this.listed, node });
  }

  /** The nearest row that exists. */
  private async rowAt(wanted: number): Promise<Row | undefined> {
    const start = Math.max(0, wanted);
    const { fresh } = this;
    const inHand = fresh?.rows[start - fresh.start];
    if (inHand) return inHand;
    const { rows, total } = await api.tree.rows({ ...this.listed, start, count: 1 });
    return start >= total && total > 0 ? this.rowAt(total - 1) : rows[0];
  }

  private async selectRow(index: number, extend: boolean): Promise<void> {
    const row = await this.rowAt(index);
    if (row) await this.select(nodeOf(row), { extend, replace: selectedNode() !== undefined });
  }

  private async select(node: NodeRef, { extend, replace }: { extend: boolean; replace: boolean }): Promise<void> {
    const { picked } = treeOf(this.stack);
    if (picked.size === 0) this.anchor = selectedNode();
    const anchor = extend ? await this.indexOf(this.anchor) : -1;
    if (anchor >= 0) {
      const index = await this.indexOf(node);
      const range = { start: Math.min(anchor, index), count: Math.abs(anchor - index) + 1 };
      const nodes = await api.tree.refs({ ...this.listed, ...range });
      updateTree(this.stack, { picked: new Map(nodes.map((each) => [targetKey(each), each])) });
    } else if (picked.size > 0) {
      updateTree(this.stack, { picked: new Map() });
    }
    goTo(node, { replace });
  }

  private togglePicked(node: NodeRef): void {
    const picked = new Map(treeOf(this.stack).picked);
    const current = selectedNode();
    // A folder that is shown only because it holds everything was not chosen by the user.
    if (picked.size === 0 && current && 'file' in current && targetKey(current) !== targetKey(node)) {
      picked.set(targetKey(current), current);
    }
    if (!picked.delete(targetKey(node))) picked.set(targetKey(node), node);
    this.anchor = node;
    updateTree(this.stack, { picked });
    goTo(node, { replace: true });
  }
}
