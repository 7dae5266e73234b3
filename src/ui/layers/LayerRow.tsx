import { Ellipsis, TriangleAlert, X } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { LayerView, StackView } from '../../library/page/views';
import { SPELLINGS, withoutExtension } from '../../model/paths';
import { formatCount } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { showContextMenu } from '../controls/ContextMenu';
import { Menu, type MenuItem } from '../controls/Menu';
import { pickAndOpen } from '../opening/picking';
import { askToUnlock } from '../opening/SecretDialog';
import { showError } from '../state/messages';
import { goTo } from '../state/navigation';
import { change } from '../state/stacks';
import { useStore } from '../state/store';
import { closeLayers } from './closing';

const DRAGGED_LAYER = 'application/x-rummage-layer';
/** The menu offers at most this many stacks to move to, so that they do not crowd out its other items. */
const MAX_MOVE_TARGETS = 8;

function move(layer: number, stack: number, position: number): void {
  void change(api.stacks.moveLayer({ layer, stack, position }).then(({ stacks }) => ({ stacks })));
}

export function LayerRow({
  stack,
  position,
  isInGroup,
}: {
  stack: StackView;
  position: number;
  isInGroup?: boolean;
}): ReactElement {
  const layer = stack.layers[position];
  const { id, label: name, enabled } = layer;
  const isSelected = useStore(({ place }) => place !== undefined && 'layer' in place.at && place.at.layer === id);
  const stacks = useStore((state) => state.stacks);
  const [isDropTarget, setDropTarget] = useState(false);
  const isStacked = stack.layers.length > 1;
  const items = [...placeItems(stack, position, stacks), ...nameItems(stack, layer)];
  const close = (): void => closeLayers([layer], () => api.stacks.closeLayer(id));
  return (
    <li
      onContextMenu={(event) => showContextMenu(event, [...items, 'separator', { label: 'Close', run: close }])}
      className={`layer ${isSelected ? 'selected' : ''} ${enabled ? '' : 'off'} ${isDropTarget ? 'drop-target' : ''}`}
      draggable={isStacked}
      onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED_LAYER, `${id}`)}
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes(DRAGGED_LAYER)) return;
        event.preventDefault();
        setDropTarget(true);
      }}
      onDragLeave={() => setDropTarget(false)}
      onDrop={({ dataTransfer }) => {
        setDropTarget(false);
        if (dataTransfer.types.includes(DRAGGED_LAYER))
          move(Number(dataTransfer.getData(DRAGGED_LAYER)), stack.id, position);
      }}
    >
      {(isStacked || !enabled) && (
        <input
          type="checkbox"
          checked={enabled}
          aria-label={`Use ${name}`}
          onChange={() => change(api.stacks.setEnabled({ layer: id, enabled: !enabled }))}
        />
      )}
      <button
        type="button"
        className="layer-name"
        title={`${layer.location} (${layer.kind})${enabled ? '' : `\n${offReasonOf(layer)}`}`}
        onClick={() => goTo({ layer: id })}
      >
        <span className="clipped">{isInGroup ? layer.name : name}</span>
        {layer.unsavedCount > 0 && <span className="badge">{formatCount(layer.unsavedCount)} edited</span>}
        {(layer.warnings.length > 0 || layer.loss) && (
          <TriangleAlert className="warning-icon" aria-label="Has warnings" />
        )}
        <span className="spacer" />
        <span className="muted">{formatCount(layer.entryCount)}</span>
      </button>
      <Menu icon={Ellipsis} label={`Options for ${name}`} items={items} />
      <Button icon={X} label={`Close ${name}`} onClick={close} />
      {!isInGroup && layer.offReason && <p className="off-reason">Off: {layer.offReason}</p>}
    </li>
  );
}

export const offReasonOf = ({ offReason = 'You have switched it off.' }: LayerView): string => offReason;

function placeItems(stack: StackView, position: number, stacks: readonly StackView[]): MenuItem[] {
  const layer = stack.layers[position].id;
  const top = stack.layers.length - 1;
  const others = stacks.filter(({ id }) => id !== stack.id).slice(0, MAX_MOVE_TARGETS);
  return [
    { label: 'About this archive', run: () => goTo({ layer }) },
    top > 0 && { label: 'Move up', disabled: position === top, run: () => move(layer, stack.id, position + 1) },
    top > 0 && { label: 'Move down', disabled: position === 0, run: () => move(layer, stack.id, position - 1) },
    top > 0 && { label: 'Move to a stack of its own', run: () => change(api.stacks.moveLayer({ layer })) },
    ...others.map(({ id, layers }) => ({
      label: `Put on top of ${layers.at(-1)?.label}`,
      run: () => change(api.stacks.moveLayer({ layer, stack: id })),
    })),
  ];
}

function nameItems(stack: StackView, layer: LayerView): MenuItem[] {
  const korean = stack.layers.filter(({ ownCodePage }) => ownCodePage === SPELLINGS.korean).map(({ id }) => id);
  const isWestern = layer.codePage === SPELLINGS.western;
  const saveNames = (): Promise<void> =>
    Promise.all([api.stacks.listNames(layer.id), import('../save/download')]).then(
      ([list, { downloadBytes }]) => downloadBytes(`${withoutExtension(layer.name)}-listfile.txt`, list),
      showError,
    );
  return [
    layer.takesSecret && { label: 'Unlock…', run: () => askToUnlock(stack.id) },
    layer.ownCodePage === SPELLINGS.korean && {
      label: 'Show Western spelling',
      hint: 'Korean names as non-Korean Windows garbles them',
      checked: isWestern,
      run: () =>
        change(api.stacks.setCodePage({ layers: korean, codePage: isWestern ? SPELLINGS.korean : SPELLINGS.western })),
    },
    (layer.namelessCount ?? 0) > 0 && { label: 'Take names from a listfile…', run: () => pickAndOpen() },
    layer.namelessCount !== undefined && { label: 'Export names as a listfile', run: saveNames },
  ];
}
