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
    on('drop', (event, files) => {
      setOver(false);
      const folder = folderUnder(event);
      if (folder === undefined) void rememberDropped(files, openInputs(gatherDropped(files)));
      else void addOrOpen(folder, gatherDropped(files));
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
