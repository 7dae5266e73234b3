import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  useCallback,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { Scene } from '../../model/shapes/scene';
import { plural } from '../../model/wording';
import { Choice } from '../controls/Fields';
import { playsAtOnce } from '../media/playback';
import type { Look } from './materials';
import { PickedNode } from './PickedNode';
import type { SceneRenderer } from './scene-renderer';
import { Timeline } from './Timeline';

const TURN = Math.PI / 24;
const ZOOM = 1.15;
const ORBIT_KEYS: Record<string, Parameters<SceneRenderer['orbit']>> = {
  ArrowLeft: [TURN, 0, 1],
  ArrowRight: [-TURN, 0, 1],
  ArrowUp: [0, TURN, 1],
  ArrowDown: [0, -TURN, 1],
  '+': [0, 0, ZOOM],
  '=': [0, 0, ZOOM],
  '-': [0, 0, 1 / ZOOM],
};
/** In pixels. */
const PAN = 40;
const PAN_KEYS: Record<string, Parameters<SceneRenderer['pan']>> = {
  ArrowLeft: [PAN, 0],
  ArrowRight: [-PAN, 0],
  ArrowUp: [0, PAN],
  ArrowDown: [0, -PAN],
};
/** A press that moves more pixels than this is a drag. */
const CLICK_REACH = 4;
const AT_REST = { value: 'rest', label: 'None (at rest)' };

function summaryOf({ nodes, meshes, skeletons, textures }: Scene): string {
  const gaps = nodes.filter(({ isMissing }) => isMissing).length;
  const indexCount = meshes.flatMap(({ surfaces }) => surfaces).reduce((sum, { indices }) => sum + indices.length, 0);
  return [
    plural(meshes.length, 'mesh', 'meshes'),
    plural(indexCount / 3, 'triangle'),
    ...(skeletons.length > 0 ? [plural(skeletons.flatMap(({ bones }) => bones).length, 'bone')] : []),
    plural(textures.length, 'texture'),
    ...(gaps > 0 ? [`${plural(gaps, 'gap')} marked in magenta`] : []),
  ].join(' · ');
}

interface Props {
  renderer: SceneRenderer;
  stack: number;
  scene: Scene;
  look: Look;
  groups: ReadonlyMap<string, boolean>;
}

/** The picture of a scene, and the controls of its motions. */
export function Viewport({ renderer, stack, scene, look, groups }: Props): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  const [choice, setChoice] = useState({ scene, value: '0' });
  const chosen = choice.scene === scene ? choice.value : '0';
  const motion = scene.motions[Number(chosen)];
  const [isPlaying, setPlaying] = useState(playsAtOnce);
  const [pick, setPick] = useState<{ scene: Scene; node?: number }>();
  const picked = pick?.scene === scene ? pick.node : undefined;
  const pressedAt = useRef({ x: 0, y: 0 });
  const hasSources = useMemo(() => scene.nodes.some(({ source }) => source !== undefined), [scene]);

  useLayoutEffect(() => (holder.current ? renderer.show(scene, holder.current) : undefined), [renderer, scene]);
  useLayoutEffect(() => renderer.setLook(look), [renderer, scene, look]);
  useLayoutEffect(() => renderer.setMotion(motion), [renderer, scene, motion]);
  useLayoutEffect(() => renderer.setGroups(groups), [renderer, groups]);
  useLayoutEffect(() => renderer.setPicked(picked), [renderer, picked]);
  // The whole of a map takes the place of its ground without moving the camera. Another model is fitted anew.
  const framed = scene.isMap ? scene.nodes[0].name : scene;
  useLayoutEffect(() => renderer.frame(), [renderer, framed]);
  const onTime = useCallback((time: number) => renderer.setTime(time), [renderer]);

  const pickAt = (x: number, y: number): void => setPick({ scene, node: renderer.sourceNodeAt(x, y) });
  const onClick = ({ clientX, clientY, currentTarget }: MouseEvent): void => {
    if (!hasSources || Math.hypot(clientX - pressedAt.current.x, clientY - pressedAt.current.y) > CLICK_REACH) return;
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    pickAt((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === ' ') setPlaying(!isPlaying);
    else if (event.key.toLowerCase() === 'f') renderer.frame();
    else if (event.key.toLowerCase() === 't') renderer.frame(true);
    else if (event.key === 'Enter' && hasSources) pickAt(0, 0);
    else if (event.key === 'Escape' && picked !== undefined) setPick(undefined);
    else if (event.shiftKey && PAN_KEYS[event.key]) renderer.pan(...PAN_KEYS[event.key]);
    else if (ORBIT_KEYS[event.key]) renderer.orbit(...ORBIT_KEYS[event.key]);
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
          aria-label="3D view. Arrow keys turn it, or move it with Shift. Plus and minus zoom"
          tabIndex={0}
          onKeyDown={onKeyDown}
          onPointerDown={({ clientX, clientY }) => (pressedAt.current = { x: clientX, y: clientY })}
          onClick={onClick}
        />
        <p className="scene-summary">{summaryOf(scene)}</p>
        {picked !== undefined && <PickedNode stack={stack} node={scene.nodes[picked]} />}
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
