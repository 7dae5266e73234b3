import { Film, ImageDown } from 'lucide-react';
import { type ReactElement, useMemo, useState } from 'react';
import type { Clip } from '../../model/shapes/animation';
import { boxAround, composeFrame, firstVisibleAction } from '../../workspace/convert/compose';
import { Choice, SettingFields } from '../controls/Fields';
import { Menu } from '../controls/Menu';
import { Placeholder } from '../controls/Notices';
import type { ViewerProps } from '../feature';
import './media.css';
import type { ClipChoice } from '../../workspace/convert/convert-file';
import { PixelColour } from './PixelColour';
import { PlaybackControls, usePlayback } from './playback';
import { saveAs } from './saving';
import { ZoomView } from './ZoomView';

const NO_FRAME = { layers: [], event: undefined };

const numbered = (labels: string[]): { value: string; label: string }[] =>
  labels.map((label, index) => ({ value: `${index}`, label }));

export default function AnimationViewer(props: ViewerProps<'animation'>): ReactElement {
  if (props.shape.images.length > 0) return <Player {...props} />;
  return <Placeholder icon={Film}>No frame of this animation shows anything.</Placeholder>;
}

function Player({ subject, shape, address, settings, onSetting }: ViewerProps<'animation'>): ReactElement {
  const { images, actions } = shape;
  const [action, setAction] = useState(() => firstVisibleAction(shape));
  const [chosenDirection, setDirection] = useState(0);
  const { name, clips } = actions[action];
  // A setting can change the number of directions.
  const direction = chosenDirection < clips.length ? chosenDirection : 0;
  const clip: Clip = clips[direction];
  const playback = usePlayback(Math.max(1, clip.frames.length), () => clip.frameDuration);

  const frame = clip.frames[playback.frame] ?? NO_FRAME;
  // One box for all directions, so that turning the figure moves nothing else.
  const box = useMemo(
    () =>
      boxAround(
        images,
        clips.flatMap(({ frames }) => frames),
      ),
    [images, clips],
  );
  const bitmap = useMemo(() => composeFrame(images, frame, box), [images, frame, box]);

  const clipName = `${name} ${clip.direction}`.trim();
  const save = (format: 'png' | 'gif', part: string, choice?: ClipChoice): void =>
    saveAs(subject, address, { kind: 'animation', format, ...choice }, part.toLowerCase());
  const facts = [
    `${box.width} × ${box.height}`,
    `${Math.round(clip.frameDuration)} ms a frame`,
    frame.event && `fires ${frame.event}`,
  ];
  return (
    <>
      <div className="toolbar">
        <PlaybackControls playback={playback} />
        {actions.length > 1 && (
          <Choice
            label="Action"
            value={`${action}`}
            choices={numbered(actions.map((each) => each.name))}
            onChange={(value) => setAction(Number(value))}
          />
        )}
        {clips.length > 1 && (
          <Choice
            label="Direction"
            value={`${direction}`}
            choices={numbered(clips.map((each) => each.direction))}
            onChange={(value) => setDirection(Number(value))}
          />
        )}
        <SettingFields settings={settings} onSetting={onSetting} />
        <span className="spacer" />
        <Menu
          icon={ImageDown}
          items={[
            { label: 'An animated GIF', hint: clipName, run: () => save('gif', clipName, { action, direction }) },
            {
              label: 'A sheet of this action',
              hint: 'A row for each direction',
              run: () => save('png', name, { action }),
            },
            { label: 'A sheet of all actions', run: () => save('png', '') },
          ]}
        >
          Export as
        </Menu>
      </div>
      <ZoomView
        bitmap={bitmap}
        label={`Animation, ${clipName}`}
        facts={facts.filter(Boolean).join(' · ')}
        describePixel={({ x, y }) => (
          <>
            {`x ${x + box.left}, y ${y + box.top} · `}
            <PixelColour bitmap={bitmap} x={x} y={y} />
          </>
        )}
        onKey={playback.onKey}
      />
    </>
  );
}
