import { FileDown, Save } from 'lucide-react';
import type { ReactElement } from 'react';
import type { DiffRequest } from '../../library/page/diff';
import type { Filtered } from '../../library/page/shown-diff';
import type { LayerView } from '../../library/page/views';
import type { ReportFormat } from '../../workspace/diff/report';
import { api } from '../api';
import { Button } from '../controls/Button';
import { openDialog } from '../controls/Dialog';
import { Menu } from '../controls/Menu';
import { showSaveDialog } from '../edits/dialogs';
import { hasKoreanNames, reportExport, useSpellings, WESTERN_HINT } from '../jobs/exporting';
import { downloadSink } from '../save/download';
import { pickSink } from '../save/pick-sink';
import { fill } from '../save/sink';
import { runJob } from '../state/jobs';
import { currentStack, useStore } from '../state/store';
import { LeaveOutDialog } from './LeaveOutDialog';
import { isFiltering, useDiff } from './state';

const ZIP_NAME = 'changed files.zip';

/** The dialog suggests a kind and a name from the layers that it is shown. */
function savePatch(changes: Filtered, request: DiffRequest): void {
  for (const stack of useStore.getState().stacks) {
    const isNew = ({ id, editCount }: LayerView): boolean =>
      'after' in request ? request.after.includes(id) : stack.id === request.editsOf && editCount > 0;
    const layers = stack.layers.flatMap((layer) => (isNew(layer) ? { ...layer, enabled: true } : []));
    if (layers.length > 0) showSaveDialog({ ...stack, layers }, changes);
  }
}

export function SaveMenu({ comparison, request }: { comparison: number; request: DiffRequest }): ReactElement {
  const { filter, ticks } = useDiff();
  const saveReport = (name: string, format: ReportFormat, leaveOut?: string[]): void =>
    void runJob('Exporting', (options) =>
      fill(name, downloadSink(name), (onPiece) =>
        api.diff.report({ comparison, filter, format, leaveOut }, { ...options, onPiece }),
      ),
    );
  const stack = useStore(currentStack);
  const saveFiles = (spelling = stack && useSpellings.getState()[stack.id]): void =>
    void runJob('Exporting', async (options) => {
      const result = await fill(ZIP_NAME, await pickSink(ZIP_NAME), (onPiece) =>
        api.diff.exportZip({ comparison, filter, spelling }, { ...options, onPiece }),
      );
      if (stack) reportExport(stack, result, '');
    });
  return (
    <>
      <Button
        look="outlined"
        icon={Save}
        title="An archive with the ticked changes, to lay over the old version"
        onClick={() => savePatch({ comparison, filter, ticks }, request)}
      >
        Save a patch…
      </Button>
      <Menu
        look="outlined"
        icon={FileDown}
        items={[
          isFiltering(filter) && {
            heading: 'Only the changes that the filter leaves',
          },
          {
            label: 'Patch notes',
            hint: 'Markdown, to read or to post',
            run: () => saveReport('patch notes.md', 'markdown'),
          },
          {
            label: 'Patch notes without some fields…',
            hint: 'Such as sounds and meshes',
            run: () => openDialog(<LeaveOutDialog save={(list) => saveReport('patch notes.md', 'markdown', [list])} />),
          },
          { label: 'CSV', hint: 'A row for each value that differs', run: () => saveReport('changes.csv', 'csv') },
          { label: 'JSON', run: () => saveReport('changes.json', 'json') },
          'separator',
          { label: 'ZIP', hint: 'What was changed, added or moved, as it is now', run: () => saveFiles() },
          stack &&
            hasKoreanNames(stack) && {
              label: 'ZIP in Western spelling',
              hint: WESTERN_HINT,
              run: () => saveFiles('western'),
            },
        ]}
      >
        Export as
      </Menu>
    </>
  );
}
