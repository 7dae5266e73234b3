import { PackageOpen, PackagePlus } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useState } from 'react';
import { addOrOpen } from '../edits/commands';
import { rememberDropped } from '../install/handles';
import { gatherDropped } from '../opening/dropped';
import { openInputs } from '../opening/opening';

const TREE_TO_ADD_TO = '[role=tree][data-drop-folder]';
/** In pixels: how near the tree's edge a drag makes it scroll, and by how much each time. */
const EDGE = 24;

const elementUnder = ({ clientX, clientY }: DragEvent): Element | undefined =>
  document.elementsFromPoint(clientX, clientY).find((element) => !element.matches('.drop-catcher'));

/** The folder that an element stands for, if it is in a tree that can be added to. */
function folderAt(covered: Element | undefined): string | undefined {
  if (!covered?.closest(TREE_TO_ADD_TO)) return undefined;
  return covered.closest<HTMLElement>('[data-drop-folder]')?.dataset.dropFolder;
}

/** The browser would do this itself, were the tree not covered. A resting drag repeats its event. */
function scrollAtEdge(event: DragEvent, covered: Element | undefined): void {
  const tree = covered?.closest(TREE_TO_ADD_TO);
  if (!tree) return;
  const { top, bottom } = tree.getBoundingClientRect();
  if (event.clientY < top + EDGE) tree.scrollTop -= EDGE;
  else if (event.clientY > bottom - EDGE) tree.scrollTop += EDGE;
}

/** Makes the whole window take files: the tree to add them, the rest to open them. */
export function DropZone(): ReactNode {
  const [over, setOver] = useState<string | boolean>(false);
  // Before the first paint, or a drop on the fresh page would make the browser open the file itself.
  useLayoutEffect(() => {
    const listening = new AbortController();
    const on = (
      type: 'dragenter' | 'dragover' | 'dragleave' | 'drop',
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
    let hovered: EventTarget | null = null;
    const hover = (event: DragEvent): void => {
      hovered = event.target;
      const covered = elementUnder(event);
      setOver(folderAt(covered) ?? true);
      if (event.type === 'dragover') scrollAtEdge(event, covered);
    };
    on('dragenter', hover);
    on('dragover', hover);
    // Within the window, the next element is entered before the last is left.
    on('dragleave', ({ target }) => target === hovered && setOver(false));
    let opening: Promise<void> | undefined;
    on('drop', (event, files) => {
      const folder = folderAt(elementUnder(event));
      opening = folder === undefined ? openInputs(gatherDropped(files)) : undefined;
      if (folder !== undefined) void addOrOpen(folder, gatherDropped(files));
    });
    // A second listener runs after the first one's microtasks, so this work does not delay the worker's start.
    on('drop', (_, files) => {
      setOver(false);
      if (opening) void rememberDropped(files, opening);
    });
    return () => listening.abort();
  }, []);
  if (over === false) return null;
  // The browser discards a drop on an element that has just been removed, so a lasting overlay receives it.
  // Pointer events fire only outside a drag, so one of them means that the drag has ended.
  return (
    <div className="drop-catcher" onPointerMove={() => setOver(false)}>
      <div className={over === true ? 'drop-veil' : 'drop-veil adding'}>
        {over === true ? <PackageOpen aria-hidden /> : <PackagePlus aria-hidden />}
        {over === true ? 'Drop to open' : `Drop to add to ${over || 'the top of the archive'}`}
      </div>
    </div>
  );
}
