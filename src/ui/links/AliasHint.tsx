import type { ReactNode } from 'react';
import type { StackView } from '../../library/page/views';
import { baseName, withoutExtension } from '../../model/paths';
import { api } from '../api';
import { useCall } from '../hooks/use-call';
import { goTo } from '../state/navigation';
import { ExportWithNeeds } from './ExportWithNeeds';

/** Leads from a name that exists only in the game's table of aliases to the file behind it. */
export default function AliasHint({ stack, typed }: { stack: StackView; typed: string }): ReactNode {
  const { value: [real, table] = [], pending } = useCall(api.aliases.find, { stack: stack.id, typed });
  if (pending || !table) return null;
  return (
    <div className="placeholder">
      <p>
        By {baseName(table.path)}, the game loads{' '}
        <button type="button" className="link" onClick={() => goTo({ file: real.file })}>
          {baseName(real.path)}
        </button>{' '}
        for this name.
      </p>
      <ExportWithNeeds stack={stack} files={[real.file, table.file]} name={withoutExtension(baseName(typed.trim()))} />
    </div>
  );
}
