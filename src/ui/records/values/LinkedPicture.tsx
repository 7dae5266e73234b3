import type { ReactElement } from 'react';
import type { LinkedFile } from '../../../workspace/links/meaning';
import { BitmapCanvas } from '../../media/BitmapCanvas';
import { useThumbnail } from './lookups';

/** The box keeps its size while the picture is on its way, so that nothing moves. */
export function LinkedPicture({ target: { stack, file }, name }: { target: LinkedFile; name: string }): ReactElement {
  const bitmap = useThumbnail({ stack, file })?.bitmap;
  return (
    <span className="linked-picture">{bitmap && <BitmapCanvas bitmap={bitmap} role="img" aria-label={name} />}</span>
  );
}
