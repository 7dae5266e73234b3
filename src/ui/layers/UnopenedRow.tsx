import { TriangleAlert, X } from 'lucide-react';
import type { ReactElement } from 'react';
import { baseName } from '../../model/paths';
import { api } from '../api';
import { Button } from '../controls/Button';
import { showFailure } from '../state/messages';
import { change } from '../state/stacks';

/** An archive that is missing from its stack, because it could not be opened. */
export function UnopenedRow({ stack, path, reason }: { stack: number; path: string; reason: string }): ReactElement {
  const message = `${path}: ${reason}`;
  return (
    <li className="layer">
      <button type="button" className="layer-name" title={message} onClick={() => showFailure(message)}>
        <span className="clipped">{baseName(path)}</span>
        <TriangleAlert className="warning-icon" aria-hidden />
        <span className="spacer" />
        <span className="muted">not opened</span>
      </button>
      <Button
        icon={X}
        label={`Forget ${baseName(path)}`}
        onClick={() => change(api.stacks.forgetUnopened({ stack, path }))}
      />
    </li>
  );
}
