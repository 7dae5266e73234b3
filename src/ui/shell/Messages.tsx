import { CircleAlert, Info, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { Button } from '../controls/Button';
import { dismiss } from '../state/messages';
import { useStore } from '../state/store';

export function Messages(): ReactElement {
  const messages = useStore((state) => state.messages);
  const failures = messages.filter(({ kind }) => kind === 'failure');
  const notes = messages.filter(({ kind }) => kind === 'note');
  const notices = messages.filter(({ kind }) => kind === 'notice');
  return (
    <aside aria-label="Messages">
      {failures.length > 0 && (
        <div role="alert" className="banner failure">
          <CircleAlert aria-hidden />
          <div className="banner-lines">
            {failures.map(({ id, text, action }) => (
              <p key={id}>
                {text}
                {action && (
                  <button type="button" className="link" onClick={action.run}>
                    {action.label}
                  </button>
                )}
              </p>
            ))}
          </div>
          <Button icon={X} label="Dismiss" onClick={() => dismiss(({ kind }) => kind === 'failure')} />
        </div>
      )}
      <div aria-live="polite">
        {notes.length > 0 && (
          <div role="note" className="banner">
            <Info aria-hidden />
            <div className="banner-lines">
              {notes.map(({ id, text }) => (
                <p key={id}>{text}</p>
              ))}
            </div>
            <Button icon={X} label="Dismiss" onClick={() => dismiss(({ kind }) => kind === 'note')} />
          </div>
        )}
      </div>
      <div className="notices" aria-live="polite">
        {notices.map(({ id, text, action }) => (
          <div key={id}>
            <p>{text}</p>
            {action && (
              <Button look="outlined" onClick={action.run}>
                {action.label}
              </Button>
            )}
            <Button icon={X} label="Dismiss" onClick={() => dismiss((message) => message.id === id)} />
          </div>
        ))}
      </div>
    </aside>
  );
}
