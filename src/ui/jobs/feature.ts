import { BadgeCheck } from 'lucide-react';
import { lazy } from '../controls/lazy';
import type { Feature } from '../feature';
import { currentStack } from '../state/store';
import { downloadSelected } from './download-selected';
import { EVERYTHING, exportAsZip } from './exporting';

function exportAll(): void {
  const stack = currentStack();
  if (stack) void exportAsZip(stack, EVERYTHING);
}

export const jobs: Feature = {
  tools: [
    { id: 'verify', icon: BadgeCheck, label: 'Verify', isOffered: () => true, View: lazy(() => import('./Verify')) },
    { id: 'export-report', label: 'Export report', isOffered: () => false, View: lazy(() => import('./ExportReport')) },
  ],
  actions: [
    { label: 'Download the selected file', keys: 'Ctrl+S', run: downloadSelected },
    { label: 'Export everything as a ZIP', keys: 'Ctrl+Shift+E', run: exportAll },
  ],
};
