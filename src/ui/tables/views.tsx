import type { ReactElement } from 'react';
import { baseName, withoutExtension } from '../../model/paths';
import { rowLeftFrom } from '../controls/way-back';
import type { SetSubject, TabProps, ToolProps, ViewerProps } from '../feature';
import { targetKey } from '../state/store';
import { GRID_LABEL } from './grid/grid-keys';
import { SheetBrowser } from './SheetBrowser';
import { queryStateKey } from './view/open-query';
import { tableStateKey } from './view/row-links';

export function TableViewer({ subject, address, settings, onSetting }: ViewerProps<'table'>): ReactElement {
  return (
    <SheetBrowser
      source={address}
      stateKey={tableStateKey(address.stack, subject.file.path)}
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

export function QueryTool({ stack }: ToolProps): ReactElement {
  return (
    <>
      <header className="view-head">
        <h2>Query</h2>
        <span className="muted clipped">Every record of {stack.label}, as the winning archive has it</span>
      </header>
      <SheetBrowser
        source={{ stack: stack.id, scope: { folder: '' } }}
        stateKey={queryStateKey(stack.id)}
        name="records"
        autoFocus={rowLeftFrom(GRID_LABEL) === undefined}
      />
    </>
  );
}
