import { Mark } from '../../model/entries';
import type { RecordFileRules } from '../../model/record-files';
import { hasReferrers } from '../../workspace/decode/referrers';
import { wantsNames } from '../../workspace/names/listfile';
import { canScan } from '../../workspace/open/rescue';
import type { Layer } from '../../workspace/stack/layer';
import { modsOf, targetModOf } from '../../workspace/stack/mods';
import type { Stack } from '../../workspace/stack/stack';
import type { Workspace } from '../../workspace/workspace';

export interface LayerView {
  id: number;
  name: string;
  /** Its name, with what tells it from namesakes in its stack. */
  label: string;
  group?: string;
  offReason?: string;
  /** Where it came from: its path in a dropped folder, or the archives around it. */
  location: string;
  kind: string;
  size: number;
  /** The date of its file, where it has one. */
  modifiedAt?: number;
  entryCount: number;
  enabled: boolean;
  codePage: string;
  /** The code page that its format implies. */
  ownCodePage: string;
  chosenCodePage?: string;
  warnings: readonly string[];
  /** Why entries may be missing. */
  loss?: string;
  canScan: boolean;
  takesSecret: boolean;
  hasSecret: boolean;
  /** How many entries differ from the file on disk. */
  editCount: number;
  /** How many of them have changed since the last save. */
  unsavedCount: number;
  isSource: boolean;
  canBeEdited: boolean;
  /** Also true for a game's loose folder, whose files can only be replaced. */
  takesEdits: boolean;
  /** Started here, and not opened from a file. */
  isNew: boolean;
  /** Absent where names are stored and so cannot be missing. */
  namelessCount?: number;
}

export interface StackView {
  id: number;
  revision: number;
  catalogRevision: number;
  label: string;
  /** The id of its game. */
  game: string;
  /** That of the game's family, if it has one. */
  family?: string;
  /** From the bottom one to the one that wins. */
  layers: LayerView[];
  /** The archives that belong to it but could not be opened. */
  unopened: { path: string; reason: string }[];
  fileCount: number;
  hasRecords: boolean;
  /** Those of the files that its game compiles records from. */
  recordExtensions?: RecordFileRules['extensions'];
  /** Whether any of its files can name another. */
  hasLinks: boolean;
  isMap: boolean;
  /** Whether its game has lists of items and the like. */
  hasLists: boolean;
  hasDeletions: boolean;
  wantsNames: boolean;
  /** The names of its mods, from the bottom up, and of the one that edits go into. */
  mods: string[];
  targetMod?: string;
  /** What Undo and Redo would do. */
  undoLabel?: string;
  redoLabel?: string;
}

function layerView(layer: Layer): LayerView {
  const { id, name, input, enabled, codePage, archive } = layer;
  return {
    id,
    name,
    label: layer.label,
    group: layer.group,
    offReason: layer.offReason,
    location: [...(input.inside ?? []), input.path].join(' › '),
    kind: archive.kind,
    size: layer.size,
    modifiedAt: input.source instanceof File ? input.source.lastModified : undefined,
    entryCount: archive.entries.count - layer.edits.removedCount,
    enabled,
    codePage,
    ownCodePage: archive.codePage,
    chosenCodePage: layer.chosenCodePage,
    warnings: archive.warnings,
    loss: archive.loss,
    canScan: canScan(layer),
    takesSecret: archive.locks?.takesSecret ?? false,
    hasSecret: layer.secret !== undefined,
    editCount: layer.edits.count,
    unsavedCount: layer.unsavedCount,
    isSource: layer.isSource,
    takesEdits: layer.takesEdits,
    canBeEdited: layer.decoder.loadSaver !== undefined,
    isNew: layer.variety !== undefined,
    namelessCount: archive.names?.recovery.namelessCount,
  };
}

function stackView(stack: Stack, { history }: Workspace): StackView {
  const { id, revision, catalogRevision, game, layers, catalog } = stack;
  const outer = layers[0].input.inside?.at(-1);
  return {
    id,
    revision,
    catalogRevision,
    label: outer ? `Inside ${outer}` : stack.sample ? `${game.label} sample` : game.label,
    game: game.id,
    family: game.family,
    layers: layers.map(layerView),
    unopened: Array.from(stack.unopened, ([path, { failure }]) => ({ path, reason: failure.message })),
    fileCount: catalog.files.length,
    hasRecords: catalog.layers.some(({ archive }) => archive.records),
    hasLinks: hasReferrers(catalog),
    isMap: stack.mapSummary !== undefined,
    hasLists: game.loadLists !== undefined,
    recordExtensions: game.recordRules?.files.extensions,
    hasDeletions: catalog.layers.some(({ archive }) => archive.entries.marks.includes(Mark.deletion)),
    wantsNames: layers.some(wantsNames),
    mods: modsOf(stack).map(({ name }) => name),
    targetMod: targetModOf(stack)?.name,
    undoLabel: history.nextUndo(stack)?.label,
    redoLabel: history.nextRedo(stack)?.label,
  };
}

/** All that the page knows about what is open. */
export const viewOf = (workspace: Workspace): StackView[] =>
  workspace.stacks.map((stack) => stackView(stack, workspace));
