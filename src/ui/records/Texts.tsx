import './texts.css';
import { Languages } from 'lucide-react';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import type { StackView } from '../../library/page/views';
import { api } from '../api';
import { Choice } from '../controls/Fields';
import { useCall } from '../hooks/use-call';
import { pickAndOpen } from '../opening/picking';
import { runJob } from '../state/jobs';
import { goToFile } from '../state/navigation';
import { applyChange, change } from '../state/stacks';

/** Naming starts after this delay, so that the tree's first rows are shown before it. */
const LABEL_AFTER_MS = 50;

const languageNames = new Intl.DisplayNames('en', { type: 'language' });

/** Names the records in the background, and offers the languages or says which file is missing. */
export default function Texts({ stack }: { stack: StackView }): ReactNode {
  const { value: status } = useCall(api.links.textStatus, stack.id);
  const label = useEffectEvent(async (signal: AbortSignal) => {
    const labelled = await runJob('Naming records', (options) => api.links.label(stack.id, options), signal);
    const revision = labelled?.stacks.find(({ id }) => id === stack.id)?.revision;
    if (labelled && revision !== stack.revision && !signal.aborted) await applyChange(labelled);
  });
  useEffect(() => {
    const abort = new AbortController();
    const timer = setTimeout(() => label(abort.signal), LABEL_AFTER_MS);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [stack.id, stack.revision]);

  if (!status) return null;
  const { languages, language, missingArchive, unusedArchive, findings } = status;
  const [{ ref: unreadable, path, origin } = {}] = findings;
  if (!missingArchive && !unusedArchive && !unreadable && languages.length < 2) return null;
  return (
    <div className="texts">
      <Languages aria-hidden />
      <div>
        {unusedArchive && <p>There are no in-game names: {unusedArchive}.</p>}
        {missingArchive && (
          <p>
            For in-game names, add {missingArchive} from the game’s folder.{' '}
            <button type="button" className="link" onClick={() => pickAndOpen()}>
              Add…
            </button>
          </p>
        )}
        {language && languages.length > 1 && (
          <Choice
            label="Language"
            value={language}
            choices={languages.map((value) => ({ value, label: languageNames.of(value) ?? value }))}
            onChange={(chosen) => change(api.links.setLanguage({ stack: stack.id, language: chosen }))}
          />
        )}
        {unreadable && (
          <p>
            Names may be missing:{' '}
            <button type="button" className="link" onClick={() => goToFile(unreadable)}>
              {path}
            </button>{' '}
            in {origin} cannot be read.
          </p>
        )}
      </div>
    </div>
  );
}
