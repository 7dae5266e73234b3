import { ImageDown, ImageUp } from 'lucide-react';
import { type ReactElement, type ReactNode, useCallback, useMemo, useState } from 'react';
import type { Bitmap, Readout } from '../../model/shapes/picture';
import { plural } from '../../model/wording';
import { largestOf, toSheet } from '../../workspace/convert/sheet';
import { Button } from '../controls/Button';
import { Choice, SettingFields, Switch } from '../controls/Fields';
import { Menu } from '../controls/Menu';
import { pickAndReplace } from '../edits/commands';
import type { ViewerProps } from '../feature';
import './media.css';
import { isLarge } from './large-pictures';
import { PixelColour, Swatch } from './PixelColour';
import { PlaybackControls, usePlayback } from './playback';
import { type Channels, usePreference } from './preferences';
import { saveAs, saveLargePng } from './saving';
import { type Point, ZoomView } from './ZoomView';

const CHANNELS: { value: Channels; label: string }[] = [
  { value: 'all', label: 'All' },
  { value: 'colour', label: 'Without alpha' },
  { value: 'red', label: 'Red' },
  { value: 'green', label: 'Green' },
  { value: 'blue', label: 'Blue' },
  { value: 'alpha', label: 'Alpha' },
];
/** Where the red, green and blue that are shown come from. */
const SOURCES = { colour: [0, 1, 2], red: [0, 0, 0], green: [1, 1, 1], blue: [2, 2, 2], alpha: [3, 3, 3] };

function withChannels(bitmap: Bitmap, channels: Channels): Bitmap {
  if (channels === 'all') return bitmap;
  const [red, green, blue] = SOURCES[channels];
  const rgba = new Uint8Array(bitmap.rgba.length).fill(255);
  for (let at = 0; at < rgba.length; at += 4) {
    rgba[at] = bitmap.rgba[at + red];
    rgba[at + 1] = bitmap.rgba[at + green];
    rgba[at + 2] = bitmap.rgba[at + blue];
  }
  return { ...bitmap, rgba };
}

const sizeOf = ({ width, height }: Bitmap): string => `${width} × ${height}`;

function readoutAt({ label, values, names }: Readout, pixel: number): string {
  return names?.[values[pixel]] ?? `${label} ${Number(values[pixel].toFixed(2))}`;
}

export default function PictureViewer({
  subject,
  shape,
  address,
  settings,
  onSetting,
}: ViewerProps<'picture'>): ReactElement {
  const { frames, durations, storage, readouts, legend } = shape;
  const [showsSheet, setShowsSheet] = useState(false);
  const playback = usePlayback(frames.length, durations && !showsSheet ? (frame) => durations[frame] : undefined);
  const [wantedLevel, setLevel] = useState(0);
  const [channels, setChannels] = usePreference('channels');

  const levels = frames[playback.frame];
  const level = Math.min(wantedLevel, levels.length - 1);
  const atLevel = useMemo(() => frames.map((all) => all[Math.min(level, all.length - 1)]), [frames, level]);
  const sheet = useMemo(() => showsSheet && toSheet(atLevel), [showsSheet, atLevel]);
  const bitmap = sheet || levels[level];
  const recolour = useCallback((drawn: Bitmap) => withChannels(drawn, channels), [channels]);

  const describePixel = ({ x, y }: Point): ReactNode => (
    <>
      {`x ${x}, y ${y} · `}
      {readouts?.map((readout) => `${readoutAt(readout, y * bitmap.width + x)} · `)}
      <PixelColour bitmap={bitmap} x={x} y={y} />
    </>
  );
  const save = (format: 'png' | 'gif', frame?: number, part?: string): void =>
    saveAs(subject, address, { kind: 'picture', format, frame, level }, part);
  const saveOne = (): void => {
    const parts = [frames.length > 1 && `frame ${playback.frame + 1}`, level > 0 && `mip ${level}`];
    const part = parts.filter(Boolean).join(' ');
    if (isLarge(levels[level])) saveLargePng(subject, levels[level], part);
    else save('png', playback.frame, part);
  };

  return (
    <>
      <div className="toolbar">
        {frames.length > 1 && !showsSheet && <PlaybackControls playback={playback} />}
        {frames.length > 1 && <Switch label="All frames" checked={showsSheet} onChange={setShowsSheet} />}
        <Choice label="Channels" value={channels} choices={CHANNELS} onChange={setChannels} />
        {levels.length > 1 && (
          <Choice
            label="Mip level"
            value={`${level}`}
            choices={levels.map((mip, index) => ({ value: `${index}`, label: `${index}: ${sizeOf(mip)}` }))}
            onChange={(value) => setLevel(Number(value))}
          />
        )}
        <SettingFields settings={settings} onSetting={onSetting} />
        <span className="spacer" />
        {shape.hasReplaceableFrames && !showsSheet && (
          <Button
            icon={ImageUp}
            onClick={() => pickAndReplace({ stack: address.stack, file: address.file, frame: playback.frame })}
          >
            Replace frame…
          </Button>
        )}
        {frames.length === 1 ? (
          <Button icon={ImageDown} onClick={saveOne}>
            Export as PNG
          </Button>
        ) : (
          <Menu
            icon={ImageDown}
            items={[
              { label: 'This frame as PNG', run: saveOne },
              { label: 'A sheet of all frames', run: () => save('png') },
              { label: 'An animated GIF', run: () => save('gif') },
            ]}
          >
            Export as
          </Menu>
        )}
      </div>
      <ZoomView
        key={`${showsSheet}`}
        bitmap={bitmap}
        recolour={recolour}
        extent={sheet || largestOf(atLevel)}
        label={`Picture, ${sizeOf(bitmap)}`}
        facts={[sizeOf(bitmap), storage, frames.length > 1 && plural(frames.length, 'frame')]
          .filter(Boolean)
          .join(' · ')}
        describePixel={describePixel}
        onKey={playback.onKey}
      >
        {legend && (
          <ul className="legend" aria-label="Legend">
            {legend.map(({ label, colour }) => (
              <li key={label}>
                <Swatch colour={colour} /> {label}
              </li>
            ))}
          </ul>
        )}
      </ZoomView>
    </>
  );
}
