import { lazy } from '../controls/lazy';
import { type Feature, Rank } from '../feature';
import { pickAndOpen } from '../opening/picking';
import { ArchiveInfoTab, FileInfo } from './Info';

const FolderList = lazy(async () => ({ default: (await import('./FolderList')).FolderList }));

export const subject: Feature = {
  setTabs: [{ id: 'contents', label: 'List', rank: () => Rank.usual, View: FolderList }],
  fileTabs: [{ id: 'info', label: 'Info', rank: () => Rank.info, View: FileInfo }],
  archiveTabs: [{ id: 'info', label: 'Info', rank: () => Rank.best, View: ArchiveInfoTab }],
  actions: [
    { label: 'Open archives', keys: 'Ctrl+O', run: () => pickAndOpen() },
    { label: 'Open a game folder', run: () => pickAndOpen({ folder: true }) },
  ],
  shortcuts: [
    { keys: '/', label: 'Filter the tree' },
    { keys: '↑ ↓ Home End', label: 'Move in the tree, or type the start of a name' },
    { keys: '← →', label: 'Close or open a folder' },
    { keys: 'Shift+↓', label: 'Select a range' },
    { keys: 'Ctrl+↓ Space', label: 'Move, and add to the selection' },
    { keys: '[ ]', label: 'Previous or next view' },
    { keys: 'Enter Shift+F10', label: 'In the tree: keep in a tab, menu' },
    { keys: 'Alt+PageUp Alt+PageDown Alt+W', label: 'Previous tab, next tab, close the tab' },
    { keys: 'Ctrl+\\', label: 'Two tabs side by side' },
    { keys: 'Alt+← Alt+→', label: 'Back and forward' },
    { keys: '?', label: 'This sheet' },
  ],
};
