import { ChevronDown, PackageCheck } from 'lucide-react';
import type { ReactElement } from 'react';
import type { StackView } from '../../library/page/views';
import type { FileRef } from '../../workspace/stack/catalog';
import { Button } from '../controls/Button';
import { Menu } from '../controls/Menu';
import { showSaveDialog } from '../edits/dialogs';
import { exportAsZip, exportToFolder, hasKoreanNames, WESTERN_HINT } from '../jobs/exporting';
import { canPickFolder } from '../save/can-pick-folder';
import { scopeWithNeeds } from './exporting';

/** `name` is that of the ZIP or the folder. */
export function ExportWithNeeds({
  stack,
  files,
  name,
}: {
  stack: StackView;
  files: FileRef[];
  name: string;
}): ReactElement {
  const scope = scopeWithNeeds(files);
  const enabled = stack.layers.filter((layer) => layer.enabled);
  // No archive holds both records and resources.
  const canSave = enabled.some(({ canBeEdited }) => canBeEdited) && !(stack.hasRecords && enabled.length > 1);
  const items = [
    hasKoreanNames(stack) && {
      label: 'As a ZIP in Western spelling',
      hint: WESTERN_HINT,
      run: () => exportAsZip(stack, scope, { name, spelling: 'western' }),
    },
    canPickFolder() && { label: 'Into a folder…', run: () => exportToFolder(stack, scope, { name }) },
    canSave && { label: 'As a new archive…', run: () => showSaveDialog(stack, scope) },
  ];
  const button = (
    <Button look="outlined" icon={PackageCheck} onClick={() => exportAsZip(stack, scope, { name })}>
      Export with everything it needs
    </Button>
  );
  if (!items.some(Boolean)) return button;
  return (
    <span className="split-button">
      {button}
      <Menu look="outlined" icon={ChevronDown} label="Other ways to export it" items={items} />
    </span>
  );
}
