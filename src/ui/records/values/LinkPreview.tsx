import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { FileAddress } from '../../../library/page/files';
import { baseName, withoutExtension } from '../../../model/paths';
import { asSentence, formatSize } from '../../../model/wording';
import type { FileDetails } from '../../../workspace/decode/details';
import type { Card, LinkedFile } from '../../../workspace/links/meaning';
import { api } from '../../api';
import { PathText } from '../../controls/PathText';
import { useCall } from '../../hooks/use-call';
import { LinkedPicture } from './LinkedPicture';
import { RecordCard } from './RecordCard';

const GAP = 6;

async function describe(address: FileAddress): Promise<{ details: FileDetails; card?: Card }> {
  const details = await api.files.details(address);
  const isRecord = details.shapes.includes('record');
  return { details, card: isRecord ? await api.links.card({ ...address, settings: {} }) : undefined };
}

function showBeside(preview: HTMLElement | null, anchor: HTMLElement): void {
  if (!preview) return;
  preview.togglePopover(true);
  const { left, top, bottom } = anchor.getBoundingClientRect();
  const fitsBelow = bottom + GAP + preview.offsetHeight < innerHeight;
  preview.style.left = `${Math.max(GAP, Math.min(left, innerWidth - preview.offsetWidth - GAP))}px`;
  preview.style.top = `${fitsBelow ? bottom + GAP : top - GAP - preview.offsetHeight}px`;
}

export function LinkPreview({
  id,
  target,
  anchor,
}: {
  id: string;
  target: LinkedFile;
  anchor: HTMLElement;
}): ReactNode {
  const { value } = useCall(describe, { stack: target.stack, file: target.file });
  if (!value) return null;
  const { card, details } = value;
  const { path, type, size, origin, failure, shapes } = details;
  return createPortal(
    <div
      id={id}
      role="tooltip"
      popover="manual"
      className="popover link-preview"
      ref={(preview) => showBeside(preview, anchor)}
    >
      {card && <RecordCard card={card} untitled={withoutExtension(baseName(path))} />}
      {shapes.includes('picture') && <LinkedPicture target={target} name={baseName(path)} />}
      {failure && <p>{asSentence(failure.message)}</p>}
      <footer>
        <PathText path={path} />
        {[type, formatSize(size), origin].filter(Boolean).join(' · ')}
      </footer>
    </div>,
    document.body,
  );
}
