import type { ReactElement } from 'react';
import { baseName, folderOf } from '../../model/paths';

/** Shows a path. Where room is short, its folders are cut off before its name is. */
export function PathText({ path }: { path: string }): ReactElement {
  return (
    <span className="path-text" title={path}>
      <span className="path-folder">
        <bdi dir="ltr">{folderOf(path)}</bdi>
      </span>
      <span className="path-name">{baseName(path)}</span>
    </span>
  );
}
