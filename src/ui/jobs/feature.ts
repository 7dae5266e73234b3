import { BadgeCheck } from 'lucide-react';
import { lazy } from '../controls/lazy';
import type { Feature } from '../feature';
import { runJob } from '../state/jobs';
import { currentStack } from '../state/store';
import { downloadSelected } from './download-selected';
import { EVERYTHING, exportAsZip, hasKoreanNames, WESTERN_HINT } from './exporting';

function exportAll(): void {
  const stack = currentStack();
  if (stack) void exportAsZip(stack, EVERYTHING);
}

export const jobs: Feature = {
  tools: [
    { id: 'verify', icon: BadgeCheck, label: 'Verify', isOffered: () => true, View: lazy(() => import('./Verify')) },
    { id: 'export-report', label: 'Export report', isOffered: () => false, View: lazy(() => import('./ExportReport')) },
  ],
  fileActions: ({ stack, file }) =>
    hasKoreanNames(stack) && /[\uac00-\ud7af][^/]*$/.test(file.path)
      ? [
          {
            label: 'Download in Western spelling',
            hint: WESTERN_HINT,
            run: () =>
              runJob('Downloading', async (options) =>
                (await import('./download-file')).downloadFile({ stack: stack.id, file: file.ref }, options, 'western'),
              ),
          },
        ]
      : [],
  folderActions: (stack, folder) =>
    hasKoreanNames(stack)
      ? [
          {
            label: 'Export as ZIP in Western spelling',
            hint: WESTERN_HINT,
            run: () => exportAsZip(stack, { folder }, { spelling: 'western' }),
          },
        ]
      : [],
  actions: [
    { label: 'Download the selected file', keys: 'Ctrl+S', run: downloadSelected },
    { label: 'Export everything as a ZIP', keys: 'Ctrl+Shift+E', run: exportAll },
  ],
};
