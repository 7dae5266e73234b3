import { Ellipsis } from 'lucide-react';
import { Fragment, type ReactElement, use, useLayoutEffect, useRef, useState } from 'react';
import { baseName } from '../../model/paths';
import { Menu } from '../controls/Menu';
import { PaneContext } from '../hooks/use-shortcut';
import { goTo } from '../state/navigation';

/** Where the path does not fit, its first folders move into a menu, so that those shown can be read whole. */
export function Breadcrumb({
  root,
  path,
  isRoot = false,
}: {
  root: string;
  path: string;
  isRoot?: boolean;
}): ReactElement {
  const names = path.split('/').slice(0, -1);
  const folders = (isRoot ? [] : [root, ...names]).map((label, depth) => ({
    label,
    run: () => goTo({ folder: names.slice(0, depth).reduce((above, name) => `${above}${name}/`, '') }),
  }));
  const nav = useRef<HTMLElement>(null);
  const [room, setRoom] = useState(0);
  const [folded, setFolded] = useState({ path, room, count: 0 });
  const count = folded.path === path && folded.room === room ? folded.count : 0;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setRoom(contentRect.width));
    observer.observe(nav.current?.parentElement as HTMLElement);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const { scrollWidth, clientWidth, children } = nav.current as HTMLElement;
    if (count === folders.length || scrollWidth <= clientWidth) return;
    // Each folder is a button and a slash. A path may have thousands, so all that must go are folded at once.
    const starts = Array.from(children, (child) => (child as HTMLElement).offsetLeft).filter((_, at) => at % 2 === 0);
    const surplus = starts.filter((start) => start - starts[0] < scrollWidth - clientWidth).length;
    setFolded({ path, room, count: Math.min(folders.length, count + (count === 0 ? surplus : 1)) });
  }, [path, room, count, folders.length]);

  return (
    <nav ref={nav} className="breadcrumb" aria-label={use(PaneContext).side === 0 ? 'Path' : 'Path in the right pane'}>
      {count > 0 && (
        <>
          <Menu icon={Ellipsis} label="Folders above" items={folders.slice(0, count)} />
          <span aria-hidden>/</span>
        </>
      )}
      {folders.slice(count).map(({ label, run }, depth) => (
        <Fragment key={depth}>
          <button type="button" onClick={run}>
            {label}
          </button>
          <span aria-hidden>/</span>
        </Fragment>
      ))}
      <h2 className={count === folders.length ? 'clipped' : undefined}>{isRoot ? root : baseName(path) || '/'}</h2>
    </nav>
  );
}
