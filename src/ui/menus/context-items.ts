import type { StackView } from '../../library/page/views';
import { baseName } from '../../model/paths';
import type { FileRef } from '../../workspace/stack/catalog';
import { api } from '../api';
import type { MenuAction, MenuItem } from '../controls/Menu';
import { deleteSelected } from '../edits/commands';
import { FEATURES } from '../feature';
import { downloadSelected } from '../jobs/download-selected';
import { exportAsZip } from '../jobs/exporting';
import { runJob } from '../state/jobs';
import { navigate } from '../state/navigation';
import { type Place, updateTree } from '../state/store';
import { keepShown, openBeside } from '../state/tabs';
import { copyPathItems } from './copy-path';

function openingItems(place: Place, name: string): MenuItem[] {
  const keep = (): void => {
    navigate(place);
    keepShown();
  };
  return [
    { heading: name },
    { label: 'Open in a tab', run: keep },
    { label: 'Open to the side', run: () => openBeside(place) },
    'separator',
  ];
}

/** A feature's actions act on the selection, so the item becomes the selection when one is chosen. */
const actingOn = (place: Place, actions: MenuAction[]): MenuAction[] =>
  actions.map((action) => ({
    ...action,
    run() {
      updateTree(place.stack, { picked: new Map() });
      navigate(place);
      action.run();
    },
  }));

export async function itemsForFile(stack: StackView, ref: FileRef): Promise<MenuItem[]> {
  const address = { stack: stack.id, file: ref };
  const subject = { kind: 'file', stack, file: await api.files.details(address) } as const;
  const place = { stack: stack.id, at: { file: ref } };
  const download = (): unknown =>
    runJob('Downloading', async (options) => (await import('../jobs/download-file')).downloadFile(address, options));
  return [
    ...openingItems(place, baseName(subject.file.path)),
    { label: 'Download', keys: 'Ctrl+S', run: download },
    ...copyPathItems(subject),
    ...actingOn(
      place,
      FEATURES.flatMap(({ fileActions }) => fileActions?.(subject) ?? []),
    ),
  ];
}

export function itemsForFolder(stack: StackView, folder: string): MenuItem[] {
  const place = { stack: stack.id, at: { folder } };
  return [
    ...openingItems(place, baseName(folder.slice(0, -1)) || stack.label),
    { label: 'Export as ZIP', run: () => exportAsZip(stack, { folder }) },
    ...actingOn(
      place,
      FEATURES.flatMap(({ folderActions }) => folderActions?.(stack, folder) ?? []),
    ),
  ];
}

export const itemsForPicked = ({ layers }: StackView, count: number): MenuItem[] => [
  { heading: `${count} selected items` },
  { label: 'Download as ZIP', keys: 'Ctrl+S', run: downloadSelected },
  layers.some(({ canBeEdited }) => canBeEdited) && { label: 'Delete', keys: 'Del', run: deleteSelected },
];
