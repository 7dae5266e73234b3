import { Pause, Play } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { Button } from '../controls/Button';
import { Switch } from '../controls/Fields';
import { Busy, FailureBanner } from '../controls/Notices';
import type { ViewerProps } from '../feature';
import { FileHex } from '../hex/feature';
import './media.css';
import { MAX_WAVEFORM_BYTES, outlinesOf, WAVE_COLUMNS } from './waveform';

const SEEK_STEPS = 200;

const useVolume = create(persist(() => ({ volume: 1 }), { name: 'rummage-sound', version: 1 }));

const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${(Math.floor((seconds % 60) * 100) / 100).toFixed(2).padStart(5, '0')}`;

export default function SoundViewer({ subject, shape }: ViewerProps<'sound'>): ReactElement {
  const audio = useRef<HTMLAudioElement>(null);
  const [outlines, setOutlines] = useState<string[]>();
  const [duration, setDuration] = useState(0);
  const [time, setTime] = useState(0);
  const [isPlaying, setPlaying] = useState(false);
  const [loops, setLoops] = useState(false);
  const [isRefused, setRefused] = useState(false);
  const { volume } = useVolume();
  useEffect(() => {
    if (audio.current) audio.current.volume = volume;
  }, [volume]);

  useEffect(() => {
    const url = URL.createObjectURL(new Blob([shape.bytes], { type: shape.mediaType }));
    if (audio.current) audio.current.src = url;
    // Where there is no waveform, the player may still manage, or else tells why not.
    const drawing = shape.bytes.length > MAX_WAVEFORM_BYTES ? Promise.resolve([]) : outlinesOf(shape).catch(() => []);
    void drawing.then(setOutlines);
    return () => {
      // The URL is revoked later, because the player may still be fetching it.
      void drawing.then(() => setTimeout(() => URL.revokeObjectURL(url), 1000));
    };
  }, [shape]);

  useEffect(() => {
    if (!isPlaying) return undefined;
    // The position is read on every frame, because the player's events are too rare to move the line smoothly.
    let request = requestAnimationFrame(function follow() {
      setTime(audio.current?.currentTime ?? 0);
      request = requestAnimationFrame(follow);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying]);

  if (isRefused) {
    const message = `this browser cannot play it (${shape.storage}). It is damaged, or needs another player`;
    return (
      <>
        <FailureBanner failure={{ kind: 'unsupported', message }} />
        <FileHex subject={subject} />
      </>
    );
  }
  // Pausing at once rejects the promise of playing, and a real failure comes as an error event.
  const toggle = (): void => void (isPlaying ? audio.current?.pause() : audio.current?.play().catch(() => {}));
  const seek = (seconds: number): void => {
    if (audio.current) audio.current.currentTime = seconds;
    setTime(seconds);
  };
  return (
    <>
      <audio
        ref={audio}
        loop={loops}
        onDurationChange={({ currentTarget }) =>
          setDuration(Number.isFinite(currentTarget.duration) ? currentTarget.duration : 0)
        }
        onTimeUpdate={({ currentTarget }) => setTime(currentTarget.currentTime)}
        onPlay={() => setPlaying(true)}
        onPause={() => setPlaying(false)}
        onError={() => setRefused(true)}
      />
      <div className="toolbar">
        <Button look="outlined" icon={isPlaying ? Pause : Play} label={isPlaying ? 'Pause' : 'Play'} onClick={toggle} />
        <span className="figures">{`${clock(time)} / ${clock(duration)}`}</span>
        <Switch label="Loop" checked={loops} onChange={setLoops} />
        <label className="field">
          Volume
          <input
            type="range"
            max={1}
            step={0.05}
            value={volume}
            onChange={({ target }) => useVolume.setState({ volume: target.valueAsNumber })}
          />
        </label>
        <span className="spacer" />
        <span className="muted">{shape.storage}</span>
      </div>
      {!outlines && <Busy />}
      <div className="waveform">
        {outlines?.map((outline, channel) => (
          <svg
            key={channel}
            role="img"
            aria-label={`Waveform of channel ${channel + 1}`}
            viewBox={`0 -1 ${WAVE_COLUMNS} 2`}
            preserveAspectRatio="none"
          >
            <path d={outline} />
          </svg>
        ))}
        {outlines?.length === 0 && (
          <p className="placeholder">There is no waveform: the sound is too long, or does not decode in one piece.</p>
        )}
        <div className="played" style={{ width: `${duration && (100 * time) / duration}%` }} />
        <input
          type="range"
          aria-label="Position"
          aria-valuetext={clock(time)}
          max={SEEK_STEPS}
          value={duration && Math.round((time / duration) * SEEK_STEPS)}
          onChange={({ target }) => seek((target.valueAsNumber / SEEK_STEPS) * duration)}
          onKeyDown={({ key }) => key === ' ' && toggle()}
        />
      </div>
    </>
  );
}
