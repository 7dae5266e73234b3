import { ChevronDown, PackageCheck } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { StackView } from '../../library/page/views';
import type { Spelling } from '../../model/paths';
import { plural } from '../../model/wording';
import type { Scope } from '../../workspace/tree/scope';
import { Button } from '../controls/Button';
import { Menu, type MenuItem } from '../controls/Menu';
import { canPickFolder } from '../save/can-pick-folder';
import { pickedScope, type TreeState, treeOf, useStore } from '../state/store';
import { EVERYTHING, exportAsZip, exportToFolder, hasKoreanNames, useSpellings, WESTERN_HINT } from './exporting';

function scopesOnOffer(tree: TreeState, folder: string): { label: string; scope(): Scope }[] {
  const { picked, filter } = tree;
  return [
    picked.size > 0 && { label: plural(picked.size, 'selected item'), scope: () => pickedScope(tree) },
    filter.trim() !== '' && { label: "The filter's matches", scope: () => ({ filter }) },
    folder !== '' && { label: 'This folder', scope: () => ({ folder }) },
    { label: 'Everything', scope: () => EVERYTHING },
  ].filter((offer) => offer !== false);
}

export function ExportButtons({ stack }: { stack: StackView }): ReactElement {
  const tree = useStore((state) => treeOf(stack.id, state));
  const folder = useStore(({ place }) => (place && 'folder' in place.at ? place.at.folder : ''));
  const chosenSpelling = useSpellings((spellings) => spellings[stack.id]);
  // Convert holds only for the items of this menu, where it can be seen, and for the archives it was chosen for.
  const layerIds = stack.layers
    .map(({ id }) => id)
    .toSorted((a, b) => a - b)
    .join();
  const [convertedIds, setConvertedIds] = useState<string>();
  const convert = convertedIds === layerIds;
  const scopes = scopesOnOffer(tree, folder);

  const spellingItem = (spelling: Spelling | undefined, label: string, hint?: string): MenuItem => ({
    label,
    hint,
    checked: chosenSpelling === spelling,
    staysOpen: true,
    run: () => useSpellings.setState({ [stack.id]: spelling }),
  });
  const spellingItems: MenuItem[] = [
    'separator',
    { heading: 'Korean names' },
    spellingItem(undefined, 'As the tree shows them'),
    spellingItem('korean', 'In Korean', '몬스터: readable, and right for Korean Windows'),
    spellingItem('western', 'In Western spelling', WESTERN_HINT),
  ];
  const items: MenuItem[] = [
    { heading: 'As a ZIP' },
    ...scopes.map(({ label, scope }) => ({ label, run: () => exportAsZip(stack, scope(), { convert }) })),
    canPickFolder() && { heading: 'Into a folder' },
    ...scopes.map(
      ({ label, scope }) =>
        canPickFolder() && { label: `${label}…`, run: () => exportToFolder(stack, scope(), { convert }) },
    ),
    'separator',
    {
      label: 'Convert',
      hint: 'For the exports above: pictures to PNG, tables to CSV',
      checked: convert,
      staysOpen: true,
      run: () => setConvertedIds(convert ? undefined : layerIds),
    },
    ...(hasKoreanNames(stack) ? spellingItems : []),
  ];
  // With unsaved edits, Build is the main button.
  const look = stack.layers.some(({ unsavedCount }) => unsavedCount > 0) ? 'outlined' : 'primary';
  return (
    <span className="split-button">
      <Button look={look} icon={PackageCheck} onClick={() => exportAsZip(stack, EVERYTHING)}>
        Export all
      </Button>
      <Menu look={look} icon={ChevronDown} label="Export options" items={items} />
    </span>
  );
}
