import { ShieldCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import type { StackView } from '../../library/page/views';
import { formatSize, plural } from '../../model/wording';
import { Button } from '../controls/Button';
import { StorageStatus } from '../edits/StorageStatus';
import { type RunningJob, treeOf, useStore } from '../state/store';

export function StatusBar({ stack }: { stack?: StackView }): ReactElement {
  const jobs = useStore((state) => state.jobs);
  const pickedCount = useStore((state) => (stack ? treeOf(stack.id, state).picked.size : 0));
  return (
    <footer className="status-bar">
      <span role="status">{stack ? summarise(stack, pickedCount) : 'Nothing is open'}</span>
      <span className="spacer" />
      <StorageStatus />
      {jobs.map((job) => (
        <JobView key={job.id} job={job} />
      ))}
      {jobs.length === 0 && (
        <span className="assurance">
          <ShieldCheck aria-hidden /> Nothing leaves this computer
        </span>
      )}
    </footer>
  );
}

function summarise({ fileCount, layers }: StackView, pickedCount: number): string {
  const enabled = layers.filter((layer) => layer.enabled);
  const nameless = enabled.reduce((sum, layer) => sum + (layer.namelessCount ?? 0), 0);
  return [
    // Scripts read "N files", so it has no separators and no singular.
    fileCount === 1 ? '1 of 1 files' : `${fileCount} files`,
    enabled.length > 1 && plural(enabled.length, 'layer'),
    `${formatSize(enabled.reduce((sum, layer) => sum + layer.size, 0))} on disk`,
    nameless > 0 && `${nameless} without a name`,
    pickedCount > 0 && `${pickedCount} selected`,
  ]
    .filter(Boolean)
    .join(' · ');
}

function JobView({ job: { label, done, total, bytesPerSecond, cancel } }: { job: RunningJob }): ReactElement {
  return (
    <span className="job">
      {label}
      <progress aria-label={label} value={total > 0 ? done / total : 0} />
      {done > 0 && (
        <span className="job-amount">{`${formatSize(done)} of ${formatSize(total)} · ${formatSize(bytesPerSecond)}/s`}</span>
      )}
      <Button onClick={cancel}>Cancel</Button>
    </span>
  );
}
