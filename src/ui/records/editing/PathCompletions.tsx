import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { api } from '../../api';
import { PathText } from '../../controls/PathText';
import { useCall } from '../../hooks/use-call';

interface Completions {
  paths: string[];
  current: number;
  choose(path: string): void;
  /** The arrow keys go through the paths, and Enter or Tab takes the one that they have reached. */
  takesKey(event: KeyboardEvent): boolean;
}

/** Completes the last of the paths in `text`. Without `extensions` there is nothing to complete. */
export function usePathCompletions(
  stack: number,
  text: string,
  extensions: string[] | undefined,
  onText: (text: string) => void,
): Completions {
  const start = text.lastIndexOf(';') + 1;
  const typed = text.slice(start).trim();
  const { value = [] } = useCall(
    api.importing.paths,
    extensions && typed ? { stack, text: typed, extensions } : undefined,
  );
  const paths = value.includes(typed) ? [] : value;
  const [reached, setReached] = useState<string>();
  const current = paths.indexOf(reached ?? '');
  const choose = (path: string): void => onText(text.slice(0, start) + path);
  const takesKey = (event: KeyboardEvent): boolean => {
    if (paths.length === 0) return false;
    if (event.key === 'ArrowDown') setReached(paths[(current + 1) % paths.length]);
    else if (event.key === 'ArrowUp') setReached(paths.at(Math.max(current, 0) - 1));
    else if (current >= 0 && (event.key === 'Enter' || event.key === 'Tab')) choose(paths[current]);
    else return false;
    event.preventDefault();
    return true;
  };
  return { paths, current, choose, takesKey };
}

export function PathCompletions({ paths, current, choose }: Completions): ReactNode {
  if (paths.length === 0) return null;
  return (
    <div role="listbox" aria-label="Paths" className="path-completions">
      {paths.map((path, index) => (
        <div
          key={path}
          role="option"
          aria-selected={index === current}
          onMouseDown={(event) => {
            event.preventDefault();
            choose(path);
          }}
        >
          <PathText path={path} />
        </div>
      ))}
    </div>
  );
}
