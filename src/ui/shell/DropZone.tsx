import { PackageOpen } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { gatherDropped } from '../state/dropped';
import { openInputs } from '../state/opening';

/** Makes the whole window take files. */
export function DropZone(): ReactNode {
  const [isOver, setOver] = useState(false);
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
    on('dragover', () => setOver(true));
    on('dragleave', ({ relatedTarget }) => setOver(relatedTarget !== null));
    on('drop', (_, files) => {
      setOver(false);
      void openInputs(gatherDropped(files));
    });
    return () => listening.abort();
  }, []);
  return (
    isOver && (
      <div className="drop-veil">
        <PackageOpen aria-hidden />
        Drop to open
      </div>
    )
  );
}
