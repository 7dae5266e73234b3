import './scene.css';
import { Box, FileBox, Scan } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { Scene } from '../../model/shapes/scene';
import { Button } from '../controls/Button';
import { SettingFields, Switch } from '../controls/Fields';
import { Placeholder } from '../controls/Notices';
import type { ViewerProps } from '../feature';
import { saveAs } from '../media/saving';
import type { Look } from './puppet';
import { createStage } from './stage';
import { Viewport } from './Viewport';

/** One for the whole page, so that each model finds its shaders compiled. It gets ready while the first is decoded. */
const stage = createStage();

const SWITCHES = { textures: 'Textures', wireframe: 'Wireframe', bones: 'Bones' } as const;

/** A file without materials is mostly there for its skeleton. */
const usualLook = ({ materials, skeletons }: Scene): Look => ({
  textures: true,
  wireframe: false,
  bones: materials.length === 0 && skeletons.length > 0,
});

export default function SceneViewer({ shape, subject, settings, onSetting }: ViewerProps<'scene'>): ReactElement {
  const [chosenLook, setLook] = useState<Partial<Look>>();
  const look = useMemo(() => ({ ...usualLook(shape), ...chosenLook }), [shape, chosenLook]);
  const isEmpty = shape.meshes.length === 0 && shape.skeletons.length === 0;
  const isShown = stage && !isEmpty;
  return (
    <>
      <div className="toolbar">
        {isShown && (
          <>
            {(Object.keys(SWITCHES) as (keyof Look)[]).map((key) => (
              <Switch
                key={key}
                label={SWITCHES[key]}
                checked={look[key]}
                onChange={(on) => setLook({ ...chosenLook, [key]: on })}
              />
            ))}
            <Button icon={Scan} onClick={() => stage.frame()}>
              Fit in view
            </Button>
          </>
        )}
        <SettingFields settings={settings} onSetting={onSetting} />
        <span className="spacer" />
        <Button icon={FileBox} look="outlined" onClick={() => saveAs(subject, { kind: 'scene', shape, format: 'glb' })}>
          Save as .glb
        </Button>
      </div>
      {isShown ? (
        <Viewport stage={stage} scene={shape} look={look} />
      ) : (
        <Placeholder icon={Box}>
          {isEmpty
            ? 'There is no mesh or skeleton to show. The Structure tab has all that the file holds.'
            : 'The 3D view needs WebGL 2, which this browser does not offer. You can still save the model or see its structure.'}
        </Placeholder>
      )}
    </>
  );
}
