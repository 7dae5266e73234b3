import { type ReactElement, useLayoutEffect } from 'react';
import { baseName, withoutExtension } from '../../model/paths';
import type { SetSubject, TabProps, ToolProps, ViewerProps } from '../feature';
import { targetKey } from '../state/store';
import { AT_START, updateGrid } from './grid-state';
import { SheetBrowser } from './SheetBrowser';

export function TableViewer({ subject, address, settings, onSetting }: ViewerProps<'table'>): ReactElement {
  return (
    <SheetBrowser
      source={address}
      stateKey={targetKey({ file: address.file })}
      name={withoutExtension(baseName(subject.file.path))}
      settings={settings}
      onSetting={onSetting}
    />
  );
}

export function RecordsTab({ subject: { stack, of } }: TabProps<SetSubject>): ReactElement {
  const name = ('folder' in of && baseName(of.folder.slice(0, -1))) || 'records';
  return <SheetBrowser source={{ stack: stack.id, scope: of }} stateKey={`${stack.id} ${targetKey(of)}`} name={name} />;
}

/** Back brings the same params again, and must not undo what has been typed since. */
const applied = new WeakSet<object>();

/** Other views may pass `{ query }` to start with. */
export function QueryTool({ stack, params }: ToolProps): ReactElement {
  const stateKey = `${stack.id} query`;
  useLayoutEffect(() => {
    const start = params as { query: string } | undefined;
    if (!start || applied.has(start)) return;
    applied.add(start);
    updateGrid(stateKey, { query: start.query, className: undefined, ...AT_START });
  }, [stateKey, params]);
  return (
    <>
      <header className="view-head">
        <h2>Query</h2>
        <span className="muted clipped">Every record of {stack.label}, as the winning archive has it</span>
      </header>
      <SheetBrowser source={{ stack: stack.id, scope: { folder: '' } }} stateKey={stateKey} name="records" autoFocus />
    </>
  );
}
