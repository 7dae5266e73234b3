import { PackageOpen, PackagePlus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { addOrOpen } from '../edits/commands';
import { rememberDropped } from '../install/handles';
import { gatherDropped } from '../state/dropped';
import { openInputs } from '../state/opening';

/** The folder of the tree under the pointer, if that tree can be added to. */
function folderUnder({ target }: DragEvent): string | undefined {
  if (!(target instanceof Element) || !target.closest('[role=tree][data-drop-folder]')) return undefined;
  return target.closest<HTMLElement>('[data-drop-folder]')?.dataset.dropFolder;
}

/** Makes the whole window take files: the tree to add them, the rest to open them. */
export function DropZone(): ReactNode {
  const [over, setOver] = useState<string | boolean>(false);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragover' | 'dragleave' | 'drop',
      handle: (event: DragEvent, files: DataTransfer) => void,
    ): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          handle(event, event.dataTransfer);
        },
        { signal: listening.signal },
      );
    on('dragover', (event) => setOver(folderUnder(event) ?? true));
    on('dragleave', ({ relatedTarget }) => relatedTarget === null && setOver(false));
    let opening: Promise<void> | undefined;
    on('drop', (event, files) => {
      const folder = folderUnder(event);
      opening = folder === undefined ? openInputs(gatherDropped(files)) : undefined;
      if (folder !== undefined) void addOrOpen(folder, gatherDropped(files));
    });
    // A listener of its own runs only when the first one's promises have, so the worker is already reading.
    on('drop', (_, files) => {
      setOver(false);
      if (opening) void rememberDropped(files, opening);
    });
    return () => listening.abort();
  }, []);
  if (over === false) return null;
  return (
    <div className={over === true ? 'drop-veil' : 'drop-veil adding'}>
      {over === true ? <PackageOpen aria-hidden /> : <PackagePlus aria-hidden />}
      {over === true ? 'Drop to open' : `Drop to add to ${over || 'the top of the archive'}`}
    </div>
  );
}
