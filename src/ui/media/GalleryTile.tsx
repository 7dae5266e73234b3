import { CircleAlert, Lock } from 'lucide-react';
import { memo, type ReactElement, useSyncExternalStore } from 'react';
import { baseName } from '../../model/paths';
import { asSentence } from '../../model/wording';
import { THUMBNAIL_SIDE } from '../../workspace/convert/thumbnail-size';
import type { FileRow } from '../../workspace/tree/rows';
import { RowIcon } from '../tree/RowIcon';
import { BitmapCanvas } from './BitmapCanvas';
import type { Thumbnails } from './thumbnails';

/** Neighbours differ at the end of their names, so a long name is cut in its middle. */
const KEPT_END = 9;

interface Props {
  id: string;
  index: number;
  total: number;
  row: FileRow;
  thumbnails: Thumbnails;
  isAtCursor: boolean;
}

export const GalleryTile = memo(function GalleryTile({
  id,
  index,
  total,
  row,
  thumbnails,
  isAtCursor,
}: Props): ReactElement {
  const thumbnail = useSyncExternalStore(thumbnails.subscribe, () => thumbnails.get(row.ref));
  const { bitmap, failure } = thumbnail ?? {};
  const name = baseName(row.path);
  const zoom = bitmap ? Math.floor(THUMBNAIL_SIDE / Math.max(bitmap.width, bitmap.height)) : 1;
  return (
    <div
      id={id}
      role="option"
      aria-selected={isAtCursor}
      aria-posinset={index + 1}
      aria-setsize={total}
      aria-busy={!thumbnail}
      className="tile"
      title={failure ? `${row.path}\n${asSentence(failure.message)}` : row.path}
    >
      <div className="tile-picture">
        {bitmap && (
          <BitmapCanvas
            bitmap={bitmap}
            className="crisp"
            style={{ width: bitmap.width * zoom, height: bitmap.height * zoom }}
          />
        )}
        {failure &&
          (failure.kind === 'locked' ? (
            <Lock aria-hidden className="muted" />
          ) : (
            <CircleAlert aria-hidden className="error-icon" />
          ))}
        {thumbnail && !bitmap && !failure && <RowIcon row={row} />}
      </div>
      <span className="unseen">{name}</span>
      <span aria-hidden className="tile-name">
        <span className="clipped">{name.slice(0, -KEPT_END)}</span>
        {name.slice(-KEPT_END)}
      </span>
    </div>
  );
});
