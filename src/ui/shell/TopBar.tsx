import { BookOpen, FolderOpen, Keyboard } from 'lucide-react';
import type { CSSProperties, ReactElement } from 'react';
import type { StackView } from '../../library/page/views';
import { BuildButton } from '../build/feature';
import { Button } from '../controls/Button';
import { Menu } from '../controls/Menu';
import { EditButtons } from '../edits/EditButtons';
import { showNewArchiveDialog } from '../edits/new-archive';
import { TOOLS } from '../feature';
import { showGuide } from '../help/feature';
import { ExportButtons } from '../jobs/ExportButtons';
import { openPicked, pickAndOpen } from '../opening/picking';
import { goTo } from '../state/navigation';
import { useStore } from '../state/store';
import { showShortcuts } from './Shortcuts';

export function TopBar({ stack }: { stack?: StackView }): ReactElement {
  const shownTool = useStore(({ place }) => (place && 'tool' in place.at ? place.at.tool : undefined));
  const tools = TOOLS.filter((tool) => tool.icon && stack && tool.isOffered(stack));
  return (
    <header className="top-bar">
      <h1>
        <img src="./icon.svg" alt="" />
        Rummage
      </h1>
      <input
        type="file"
        multiple
        aria-label="Open files"
        className="unseen"
        tabIndex={-1}
        onChange={({ target }) => openPicked(target)}
      />
      <Menu
        icon={FolderOpen}
        items={[
          { label: 'Archives or files…', run: () => pickAndOpen() },
          { label: 'A game folder…', run: () => pickAndOpen({ folder: true }) },
          { label: 'A new archive…', run: showNewArchiveDialog },
          stack && 'separator',
          stack && { heading: 'As a separate stack, to compare versions' },
          stack && { label: 'Other archives…', run: () => pickAndOpen({ apart: true }) },
          stack && { label: 'Another game folder…', run: () => pickAndOpen({ folder: true, apart: true }) },
        ]}
      >
        Open
      </Menu>
      {stack && <span className="divider" />}
      <div className="tools" style={{ '--tool-count': tools.length } as CSSProperties}>
        {tools.map(({ id, icon, label, keys }) => (
          <Button
            key={id}
            icon={icon}
            title={keys ? `${label} (${keys})` : label}
            aria-pressed={id === shownTool}
            onClick={() => goTo({ tool: id })}
          >
            {label}
          </Button>
        ))}
      </div>
      {stack && <EditButtons stack={stack} />}
      {stack && <BuildButton stack={stack} />}
      {stack && <ExportButtons stack={stack} />}
      <Button icon={BookOpen} label="Guide" title="The guide to this view (F1)" onClick={showGuide} />
      <Button icon={Keyboard} label="Keyboard shortcuts" onClick={showShortcuts} />
    </header>
  );
}
