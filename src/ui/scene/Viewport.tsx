import { type KeyboardEvent, type ReactElement, useCallback, useLayoutEffect, useRef, useState } from 'react';
import type { Scene } from '../../model/shapes/scene';
import { plural } from '../../model/wording';
import { Choice } from '../controls/Fields';
import { playsAtOnce } from '../media/playback';
import type { Look } from './puppet';
import type { Stage } from './stage';
import { Timeline } from './Timeline';

const TURN = Math.PI / 24;
const ZOOM = 1.15;
const ORBIT_KEYS: Record<string, Parameters<Stage['orbit']>> = {
  ArrowLeft: [TURN, 0, 1],
  ArrowRight: [-TURN, 0, 1],
  ArrowUp: [0, TURN, 1],
  ArrowDown: [0, -TURN, 1],
  '+': [0, 0, ZOOM],
  '=': [0, 0, ZOOM],
  '-': [0, 0, 1 / ZOOM],
};
const AT_REST = { value: 'rest', label: 'None (at rest)' };

function summaryOf({ meshes, skeletons, textures }: Scene): string {
  const indexCount = meshes.flatMap(({ surfaces }) => surfaces).reduce((sum, { indices }) => sum + indices.length, 0);
  return [
    plural(meshes.length, 'mesh', 'meshes'),
    plural(indexCount / 3, 'triangle'),
    plural(skeletons.flatMap(({ bones }) => bones).length, 'bone'),
    plural(textures.length, 'texture'),
  ].join(' · ');
}

/** The picture of a scene, and the controls of its motions. */
export function Viewport({ stage, scene, look }: { stage: Stage; scene: Scene; look: Look }): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  const [choice, setChoice] = useState({ scene, value: '0' });
  const chosen = choice.scene === scene ? choice.value : '0';
  const motion = scene.motions[Number(chosen)];
  const [isPlaying, setPlaying] = useState(playsAtOnce);

  useLayoutEffect(() => (holder.current ? stage.show(scene, holder.current) : undefined), [stage, scene]);
  useLayoutEffect(() => stage.setLook(look), [stage, scene, look]);
  useLayoutEffect(() => stage.setMotion(motion), [stage, scene, motion]);
  const onTime = useCallback((time: number) => stage.setTime(time), [stage]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === ' ') setPlaying(!isPlaying);
    else if (event.key.toLowerCase() === 'f') stage.frame();
    else if (ORBIT_KEYS[event.key]) stage.orbit(...ORBIT_KEYS[event.key]);
    else return;
    event.preventDefault();
  };

  const choices = [...scene.motions.map(({ name }, index) => ({ value: `${index}`, label: name })), AT_REST];
  return (
    <>
      <div className="scene-frame">
        <div
          ref={holder}
          className="scene-holder"
          role="application"
          aria-label="3D view. Arrow keys turn it, plus and minus zoom"
          tabIndex={0}
          onKeyDown={onKeyDown}
        />
        <p className="scene-summary">{summaryOf(scene)}</p>
      </div>
      {scene.motions.length > 0 && (
        <div className="toolbar scene-motions">
          <Choice
            label="Animation"
            value={chosen}
            choices={choices}
            onChange={(value) => setChoice({ scene, value })}
          />
          {motion && (
            <Timeline
              key={`${chosen} ${motion.name}`}
              duration={motion.duration}
              isPlaying={isPlaying}
              onPlaying={setPlaying}
              onTime={onTime}
            />
          )}
        </div>
      )}
    </>
  );
}
