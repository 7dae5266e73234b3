import { FileDown } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ReportFormat } from '../../workspace/diff/report';
import { api } from '../api';
import { Menu } from '../controls/Menu';
import { downloadSink } from '../save/download';
import { pickSink } from '../save/pick-sink';
import { fill } from '../save/sink';
import { runJob } from '../state/jobs';
import { notify } from '../state/messages';
import { useDiff } from './state';

const ZIP_NAME = 'changed files.zip';

export function SaveMenu({ comparison }: { comparison: number }): ReactElement {
  const filter = useDiff((state) => state.filter);
  const saveReport = (name: string, format: ReportFormat): void =>
    void runJob('Exporting', (options) =>
      fill(name, downloadSink(name), (onPiece) =>
        api.diff.report({ comparison, filter, format }, { ...options, onPiece }),
      ),
    );
  const saveFiles = (): void =>
    void runJob('Exporting', async (options) => {
      const result = await fill(ZIP_NAME, await pickSink(ZIP_NAME), (onPiece) =>
        api.diff.exportZip({ comparison, filter }, { ...options, onPiece }),
      );
      notify(`Exported ${result.written} files`);
    });
  return (
    <Menu
      look="outlined"
      icon={FileDown}
      items={[
        (filter.text.trim() !== '' || filter.hidden.length > 0) && {
          heading: 'Only the changes that the filter leaves',
        },
        {
          label: 'Patch notes',
          hint: 'Markdown, to read or to post',
          run: () => saveReport('patch notes.md', 'markdown'),
        },
        { label: 'CSV', hint: 'A row for each value that differs', run: () => saveReport('changes.csv', 'csv') },
        { label: 'JSON', run: () => saveReport('changes.json', 'json') },
        'separator',
        { label: 'ZIP', hint: 'What was changed, added or moved, as it is now', run: saveFiles },
      ]}
    >
      Save as
    </Menu>
  );
}
