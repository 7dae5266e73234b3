import type { ReactElement } from 'react';
import { baseName, folderOf } from '../../model/paths';

/** A path whose folders give way before its name does. */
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
