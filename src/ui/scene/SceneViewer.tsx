import './scene.css';
import { Box, FileBox, MapIcon, Scan } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { Scene } from '../../model/shapes/scene';
import { Button } from '../controls/Button';
import { SettingFields, Switch } from '../controls/Fields';
import { Placeholder } from '../controls/Notices';
import type { ViewerProps } from '../feature';
import { saveAs } from '../media/saving';
import type { Look } from './materials';
import StructureViewer from './StructureViewer';
import { createRenderer } from './scene-renderer';
import { Viewport } from './Viewport';

/** One for the whole page, so that each model finds its shaders compiled. */
const renderer = createRenderer();

const SWITCHES = { textures: 'Textures', wireframe: 'Wireframe', bones: 'Bones', light: 'Light' } as const;

/** A file without materials is mostly there for its skeleton. */
const usualLook = ({ materials, skeletons }: Scene): Look => ({
  textures: true,
  wireframe: false,
  light: true,
  bones: materials.length === 0 && skeletons.length > 0,
});

export default function SceneViewer({
  shape,
  subject,
  address,
  settings,
  onSetting,
}: ViewerProps<'scene'>): ReactElement {
  const [chosenLook, setLook] = useState<Partial<Look>>();
  const look = useMemo(() => ({ ...usualLook(shape), ...chosenLook }), [shape, chosenLook]);
  const [groups, setGroups] = useState<ReadonlyMap<string, boolean>>(new Map());
  const usualGroups = useMemo(
    () => new Map(shape.nodes.filter(({ isGroup }) => isGroup).map(({ name, isHidden }) => [name, !isHidden])),
    [shape],
  );
  const switches = (Object.keys(SWITCHES) as (keyof Look)[]).filter(
    (key) => key !== 'bones' || shape.skeletons.length > 0,
  );
  const isEmpty = shape.meshes.length === 0 && shape.skeletons.length === 0;
  const hasStructure = subject.file.shapes.includes('structure');
  const isShown = renderer && !isEmpty;
  if (isEmpty && hasStructure && settings.length === 0) return <StructureViewer subject={subject} address={address} />;
  return (
    <>
      <div className="toolbar">
        {isShown && (
          <>
            {switches.map((key) => (
              <Switch
                key={key}
                label={SWITCHES[key]}
                checked={look[key]}
                onChange={(on) => setLook({ ...chosenLook, [key]: on })}
              />
            ))}
            {[...usualGroups].map(([name, isUsuallyOn]) => (
              <Switch
                key={name}
                label={name}
                checked={groups.get(name) ?? isUsuallyOn}
                onChange={(on) => setGroups(new Map(groups).set(name, on))}
              />
            ))}
            <Button icon={Scan} onClick={() => renderer.frame()}>
              Fit in view
            </Button>
            <Button icon={MapIcon} onClick={() => renderer.frame(true)}>
              From above
            </Button>
          </>
        )}
        <SettingFields settings={settings} onSetting={onSetting} />
        <span className="spacer" />
        <Button
          icon={FileBox}
          look="outlined"
          onClick={() => saveAs(subject, address, { kind: 'scene', format: 'glb' })}
        >
          Export as .glb
        </Button>
      </div>
      {isShown ? (
        <Viewport renderer={renderer} stack={address.stack} scene={shape} look={look} groups={groups} />
      ) : (
        <Placeholder icon={Box}>
          {isEmpty
            ? `There is no mesh or skeleton to show.${hasStructure ? ' The Structure tab has all that the file holds.' : ''}`
            : 'The 3D view needs WebGL 2, which this browser does not offer. You can still save it, and use the other tabs.'}
        </Placeholder>
      )}
    </>
  );
}
