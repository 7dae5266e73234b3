import { ChevronDown, ChevronRight, TriangleAlert } from 'lucide-react';
import { type ReactElement, type ReactNode, useState } from 'react';
import type { StackView } from '../../library/page/views';
import { formatCount, plural } from '../../model/wording';
import { api } from '../api';
import { change } from '../state/stacks';
import { LayerRow } from './LayerRow';

/** Up to this many layers fit in the list one by one. */
const MAX_UNGROUPED = 8;

interface Group {
  name: string;
  /** From the winning layer down. */
  positions: number[];
}

/** Only neighbours are grouped, so that the list always shows the true order. */
function groupsOf({ layers }: StackView): Group[] {
  const groups: Group[] = [];
  layers.forEach(({ group: name = 'Other archives' }, position) => {
    if (groups[0]?.name === name) groups[0].positions.unshift(position);
    else groups.unshift({ name, positions: [position] });
  });
  return groups;
}

/** A stack's layers, the winning one on top. A whole game's are grouped as base, expansions and mods. */
export function Layers({ stack }: { stack: StackView }): ReactNode {
  const { layers } = stack;
  const groups = groupsOf(stack);
  if (layers.length <= MAX_UNGROUPED || groups.length === 1)
    return layers.map(({ id }, position) => <LayerRow key={id} stack={stack} position={position} />).reverse();
  return groups.map((group, index) => {
    const repeats = groups.slice(index).filter(({ name }) => name === group.name).length;
    return <LayerGroup key={`${group.name} ${repeats}`} stack={stack} {...group} />;
  });
}

function LayerGroup({ stack, name, positions }: Group & { stack: StackView }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const layers = positions.map((position) => stack.layers[position]);
  const onCount = layers.filter(({ enabled }) => enabled).length;
  const isWhole = onCount === layers.length;
  const unsaved = layers.reduce((sum, { unsavedCount }) => sum + unsavedCount, 0);
  const offReason = layers.find((layer) => layer.offReason)?.offReason;
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <li className="layer-group">
      <div className={onCount === 0 ? 'layer off' : 'layer'}>
        <input
          type="checkbox"
          ref={(box) => void (box && (box.indeterminate = onCount > 0 && !isWhole))}
          checked={isWhole}
          aria-label={`Use ${name}`}
          onChange={() => change(api.stacks.setEnabled({ layer: layers.map(({ id }) => id), enabled: !isWhole }))}
        />
        <button type="button" className="layer-name" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <span className="clipped">{name}</span>
          {unsaved > 0 && <span className="badge">{formatCount(unsaved)} edited</span>}
          {layers.some(({ warnings, loss }) => warnings.length > 0 || loss) && (
            <TriangleAlert className="warning-icon" aria-label="Has warnings" />
          )}
          <span className="spacer" />
          <span className="muted">{plural(layers.length, 'archive')}</span>
          <Chevron aria-hidden />
        </button>
        {offReason && <p className="off-reason">Off: {offReason}</p>}
      </div>
      {isOpen && (
        <ul aria-label={name}>
          {positions.map((position) => (
            <LayerRow key={stack.layers[position].id} stack={stack} position={position} isInGroup />
          ))}
        </ul>
      )}
    </li>
  );
}
