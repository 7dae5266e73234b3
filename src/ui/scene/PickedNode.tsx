import type { ReactElement } from 'react';
import type { SceneNode } from '../../model/shapes/scene';
import { api } from '../api';
import { useCall } from '../hooks/use-call';
import { goToFile } from '../state/navigation';

/** Names what was clicked, and leads to its file. */
export function PickedNode({ stack, node }: { stack: number; node: SceneNode }): ReactElement {
  const { name, source = '', isMissing } = node;
  const { value: file, pending } = useCall(api.media.fileAt, { stack, path: source });
  return (
    <p className="scene-picked" role="status">
      <strong>{name}</strong>
      {file && !pending ? (
        <button type="button" className="link" onClick={() => goToFile(file)}>
          {source}
        </button>
      ) : (
        <span>{source}</span>
      )}
      {isMissing && !pending && <span>{file ? 'This file could not be read.' : 'This file is missing.'}</span>}
    </p>
  );
}
