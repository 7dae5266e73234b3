import { create } from 'zustand';
import type { NodeRef } from '../../library/page/tree';
import type { StackView } from '../../library/page/views';
import type { Scope } from '../../workspace/tree/scope';

/** What the middle of the page shows. A tool's `params` are its own. */
export type Target = NodeRef | { filter: string } | { layer: number } | { tool: string; params?: unknown };

/** A spot inside a file for its viewer to go to. Each viewer uses what it understands. */
export interface Focus {
  /** In bytes, as is `length`. */
  offset?: number;
  length?: number;
  /** Counted from 1. */
  line?: number;
  text?: string;
  field?: string;
}

/** A stop in the history that Back and Forward walk. */
export interface Place {
  stack: number;
  at: Target;
  tab?: string;
  focus?: Focus;
}

export interface TreeState {
  /** Folded paths. */
  expanded: string[];
  filter: string;
  /** A multiple selection, by `targetKey`. Empty when only the place itself is selected. */
  picked: ReadonlyMap<string, NodeRef>;
}

export interface RunningJob {
  id: number;
  label: string;
  done: number;
  total: number;
  bytesPerSecond: number;
  cancel(): void;
}

export interface Message {
  id: number;
  /** A failure stays until it is dismissed, and so does a note on something that went well. A notice fades. */
  kind: 'failure' | 'note' | 'notice';
  text: string;
  action?: { label: string; run(): void };
}

interface ViewState {
  stacks: StackView[];
  place?: Place;
  /** By stack. */
  trees: Record<number, TreeState | undefined>;
  /** The tab that the user has switched to, by kind of subject. It stays while the selection moves. */
  chosenTabs: Record<string, string | undefined>;
  jobs: RunningJob[];
  messages: Message[];
}

export const useStore = create<ViewState>(() => ({ stacks: [], trees: {}, chosenTabs: {}, jobs: [], messages: [] }));

export const currentStack = ({ stacks, place }: ViewState = useStore.getState()): StackView | undefined =>
  stacks.find(({ id }) => id === place?.stack);

const UNTOUCHED_TREE: TreeState = { expanded: [], filter: '', picked: new Map() };

export const treeOf = (stack: number, state = useStore.getState()): TreeState => state.trees[stack] ?? UNTOUCHED_TREE;

/** The multiple selection, as the worker takes it. */
export function pickedScope({ picked }: TreeState): Scope {
  const nodes = [...picked.values()];
  return {
    folders: nodes.flatMap((node) => ('folder' in node ? [node.folder] : [])),
    files: nodes.flatMap((node) => ('file' in node ? [node.file] : [])),
  };
}

export function updateTree(stack: number, changes: Partial<TreeState>): void {
  useStore.setState((state) => ({ trees: { ...state.trees, [stack]: { ...treeOf(stack, state), ...changes } } }));
}

export function targetKey(target: Target): string {
  if ('file' in target) return `file ${target.file.layer} ${target.file.entry}`;
  return JSON.stringify(target);
}
