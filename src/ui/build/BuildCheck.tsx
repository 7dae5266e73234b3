import { CircleCheck, TriangleAlert } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import type { CheckScope } from '../../library/check';
import { plural } from '../../model/wording';
import { runCheck, type ShownCheck } from '../check/runs';
import { closeDialog } from '../controls/Dialog';
import { goTo } from '../state/navigation';
import { useStore } from '../state/store';

/** Runs Check before a build. Its findings are told, and do not stop the build. */
export function BuildCheck({ stack, scope }: { stack: number; scope: CheckScope }): ReactElement {
  const [run, setRun] = useState<{ result?: ShownCheck }>();
  const start = useEffectEvent(() => {
    const view = useStore.getState().stacks.find(({ id }) => id === stack);
    if (view) void runCheck(view, scope).then((result) => setRun({ result }));
  });
  useEffect(() => start(), []);
  if (!run?.result) return <p className="build-check muted">{run ? 'The check did not finish.' : 'Checking…'}</p>;
  const { findings } = run.result;
  if (findings.length === 0) {
    return (
      <p className="build-check">
        <CircleCheck aria-hidden /> Check finds nothing{' '}
        {scope === 'edits' ? 'that your edits broke' : 'missing or wrong'}.
      </p>
    );
  }
  const show = (): void => {
    closeDialog();
    goTo({ tool: 'check', params: { scope } });
  };
  return (
    <p className="build-check">
      <TriangleAlert className="warning-icon" aria-hidden />
      <span className="clipped">
        Check has {plural(findings.length, 'finding')}
        {findings.length > 1 ? ', such as' : ':'} {findings[0].subject}
      </span>
      <button type="button" className="link" onClick={show}>
        Show
      </button>
    </p>
  );
}
