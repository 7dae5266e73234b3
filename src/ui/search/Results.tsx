import { Info, SearchX, TriangleAlert } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { extensionOf, withoutExtension } from '../../model/paths';
import { formatCount, plural } from '../../model/wording';
import { describePieces } from '../../workspace/search/hits';
import { FailureBanner, Placeholder } from '../controls/Notices';
import { Findings } from '../jobs/Findings';
import { HitList } from './HitList';
import { MAX_HITS, MAX_HITS_PER_FILE, type Question, type Run } from './runs';

export function summaryOf({ groups, result, failure }: Run): string {
  if (failure) return '';
  const hitCount = groups.reduce((sum, { hits }) => sum + hits.length, 0);
  const found = `${plural(hitCount, 'hit')} in ${plural(groups.length, 'file')}`;
  return result && !result.isCapped ? `${found}, of ${formatCount(result.fileCount)} searched` : `${found} so far`;
}

export function Results(props: { stack: number; run: Run; onAsk(question: Question): void }): ReactElement {
  const { stack, run, onAsk } = props;
  const { question, groups, result, failure, isRunning } = run;
  const { pattern } = question;
  const [wantsFindings, setWantsFindings] = useState(false);
  const findings = result?.findings ?? [];
  const showsFindings = wantsFindings && findings.length > 0;
  const cutCount = groups.filter(({ isCut }) => isCut).length;
  const notices = [
    !isRunning && !result && !failure && 'The search was cancelled, so there may be more hits.',
    result?.isCapped && `The search stopped at ${formatCount(MAX_HITS)} hits. Narrow it to see the rest.`,
    cutCount > 0 && `Only the first ${formatCount(MAX_HITS_PER_FILE)} hits are listed for ${plural(cutCount, 'file')}.`,
    ...(result?.searchedInPieces ?? []).map((path) => `${describePieces(path)}.`),
  ].filter(Boolean);

  return (
    <div className="view">
      {failure && <FailureBanner failure={failure} />}
      {notices.length > 0 && (
        <div className="banner">
          <Info aria-hidden className="note-icon" />
          <p>{notices.join(' ')}</p>
        </div>
      )}
      {findings.length > 0 && (
        <div className="banner warning">
          <TriangleAlert aria-hidden />
          <p>
            {plural(findings.length, 'file')} could not be read, and may hold more hits.
            <button type="button" className="link" onClick={() => setWantsFindings(!showsFindings)}>
              {showsFindings ? 'Back to the hits' : 'Show which'}
            </button>
          </p>
        </div>
      )}
      {isRunning && groups.length === 0 && <Placeholder>Searching…</Placeholder>}
      {showsFindings && <Findings findings={findings} />}
      {!showsFindings && groups.length > 0 && <HitList stack={stack} run={run} />}
      {!showsFindings && groups.length === 0 && result && (
        <Placeholder icon={SearchX}>
          <p>
            {pattern.kind === 'mention' ? 'Nothing mentions' : 'Nothing matches'} “{pattern.text}”.
          </p>
          {pattern.kind === 'mention' && extensionOf(pattern.text) && (
            <button
              type="button"
              className="link"
              onClick={() => onAsk({ ...question, pattern: { ...pattern, text: withoutExtension(pattern.text) } })}
            >
              Try the name without its extension
            </button>
          )}
        </Placeholder>
      )}
    </div>
  );
}
