import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { SentShapes, ShapeAddress } from '../library/page/files';
import type { Totals } from '../library/page/tree';
import type { LayerView, StackView } from '../library/page/views';
import type { Setting } from '../model/asset';
import type { ShapeKind } from '../model/shapes';
import type { FileDetails } from '../workspace/decode/details';
import type { Input } from '../workspace/stack/layer';
import type { Lazy } from './controls/lazy';
import type { MenuAction } from './controls/Menu';
import type { Focus } from './state/store';

export interface FileSubject {
  kind: 'file';
  stack: StackView;
  file: FileDetails;
}

/** A folder, or a filter's matches. */
export interface SetSubject {
  kind: 'set';
  stack: StackView;
  of: { folder: string } | { filter: string };
  totals: Totals;
}

/** True also for the folder that a stack opens at, which holds all its files. */
export const isWholeStack = ({ stack, totals }: SetSubject): boolean => totals.fileCount === stack.fileCount;

export interface ArchiveSubject {
  kind: 'archive';
  stack: StackView;
  layer: LayerView;
}

/** What is selected. */
export type Subject = FileSubject | SetSubject | ArchiveSubject;

export interface TabProps<S extends Subject> {
  subject: S;
  focus?: Focus;
}

export interface Tab<S extends Subject> {
  id: string;
  label: string;
  /** Where it stands among the tabs of a subject; the lowest is shown first. `undefined` leaves it out. */
  rank(subject: S): number | undefined;
  View: ComponentType<TabProps<S>>;
}

export const Rank = { best: 0, usual: 10, extra: 20, hex: 30, info: 40 } as const;

export interface ViewerProps<Kind extends ShapeKind> extends TabProps<FileSubject> {
  shape: SentShapes[Kind];
  /** Identifies this shape in further calls to the worker. */
  address: ShapeAddress;
  /** The viewer shows these in its toolbar, with `SettingFields`. */
  settings: readonly Setting[];
  onSetting(id: string, value: string): void;
}

export interface ToolProps {
  stack: StackView;
  params: unknown;
}

/** A page about a whole stack. */
export interface Tool {
  id: string;
  /** Without an icon it has no button of its own, and is reached from other views. */
  icon?: LucideIcon;
  label: string;
  /** Such as "Ctrl+Shift+F". */
  keys?: string;
  isOffered(stack: StackView): boolean;
  View: ComponentType<ToolProps>;
}

/** Something the user can do at any time, by key or by name. */
export interface Action {
  label: string;
  keys?: string;
  /** Where two actions have the same keys, the first one has them while this is true. */
  takesKeys?(): boolean;
  /** True by default. */
  isInPalette?: boolean;
  run(): void;
}

/** What one part of the page adds to the shell. It is always loaded, so its components should be `lazy`. */
export interface Feature {
  viewers?: { [Kind in ShapeKind]?: Lazy<ViewerProps<Kind>> };
  fileTabs?: Tab<FileSubject>[];
  setTabs?: Tab<SetSubject>[];
  archiveTabs?: Tab<ArchiveSubject>[];
  /** Items for the menu beside Download. */
  fileActions?(subject: FileSubject): MenuAction[];
  /** Offered what is dropped on the tree or picked to be added. Returns the files that it leaves to others. */
  takeAdded?(stack: StackView, folder: string, inputs: Input[]): Promise<Input[]>;
  /** Items for the menu of a folder. */
  folderActions?(stack: StackView, folder: string): MenuAction[];
  tools?: Tool[];
  actions?: Action[];
  /** Rows for the sheet of shortcuts, beyond those of `tools` and `actions`. */
  shortcuts?: { keys: string; label: string }[];
  /** Mounted in place of the tree while no file matches the filter. */
  NoMatch?: ComponentType<{ stack: StackView; typed: string }>;
  /** Mounted below the list of archives while a stack is shown. */
  Companion?: ComponentType<{ stack: StackView }>;
}

export const FEATURES: Feature[] = [];
export const TOOLS: Tool[] = [];
export const ACTIONS: Action[] = [];

/** Fills the lists above before the first render. Features read them here, so that none has to import all the others. */
export function registerFeatures(features: readonly Feature[]): void {
  FEATURES.push(...features);
  TOOLS.push(...features.flatMap(({ tools = [] }) => tools));
  ACTIONS.push(...features.flatMap(({ actions = [] }) => actions));
}
