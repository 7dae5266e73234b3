import { File, Files, Folder, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../controls/Button';
import { showError } from '../state/messages';
import { hasHandles, openHandles } from './handles';
import type { RecentFile } from './recent-storage';

export function RecentFiles(): ReactNode {
  const [recents, setRecents] = useState<RecentFile[]>([]);
  useEffect(() => {
    // Without storage there is nothing to offer.
    if (hasHandles) import('./recent-storage').then(({ listRecent }) => listRecent()).then(setRecents, () => {});
  }, []);

  async function remove(recent: RecentFile): Promise<void> {
    await (await import('./recent-storage')).forget(recent);
    setRecents((shown) => shown.filter((other) => other !== recent));
  }

  if (recents.length === 0) return null;
  return (
    <section className="recent-files" aria-label="Recent">
      <h3>Recent</h3>
      <ul>
        {recents.map((recent) => {
          const { id, handles } = recent;
          const names = handles.map(({ name }) => name).join(', ');
          const Icon = handles.length > 1 ? Files : { file: File, directory: Folder }[handles[0].kind];
          return (
            <li key={id}>
              <Icon aria-hidden />
              <button type="button" className="link clipped" title={names} onClick={() => openHandles(handles)}>
                {names}
              </button>
              <Button icon={X} label={`Forget ${names}`} onClick={() => remove(recent).catch(showError)} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
