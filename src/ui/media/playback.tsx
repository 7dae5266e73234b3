import { Pause, Play, StepBack, StepForward } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useState } from 'react';
import { Button } from '../controls/Button';

/** A frame is shown for at least one refresh of the screen. */
const SHORTEST_FRAME_MS = 16;

export const playsAtOnce = (): boolean => !matchMedia('(prefers-reduced-motion: reduce)').matches;

export interface Playback {
  frame: number;
  count: number;
  /** Absent if the frames are separate pictures and not an animation. */
  isPlaying?: boolean;
  toggle(): void;
  /** Pauses on a frame. */
  show(frame: number): void;
  /** Handles Space, comma and full stop, and returns whether the key was one of them. */
  onKey(key: string): boolean;
}

/** Runs through `count` frames. Without `durationOf` they are only stepped through. */
export function usePlayback(count: number, durationOf?: (frame: number) => number): Playback {
  const [position, setPosition] = useState(0);
  const [wantsToPlay, setWantsToPlay] = useState(playsAtOnce);
  const frame = position < count ? position : 0;
  const isPlaying = durationOf && wantsToPlay;

  const advance = useEffectEvent((): number => {
    const next = (frame + 1) % count;
    setPosition(next);
    return durationOf?.(next) ?? 0;
  });
  const firstDuration = useEffectEvent(() => durationOf?.(frame) ?? 0);
  useEffect(() => {
    if (!isPlaying || count < 2) return undefined;
    let timer: number;
    let due = performance.now();
    // Counting from when a frame was due keeps the time that drawing takes from slowing the animation.
    const wait = (duration: number): void => {
      due = Math.max(due + duration, performance.now() + SHORTEST_FRAME_MS);
      timer = window.setTimeout(() => wait(advance()), due - performance.now());
    };
    wait(firstDuration());
    return () => clearTimeout(timer);
  }, [isPlaying, count]);

  const toggle = (): void => setWantsToPlay(!wantsToPlay);
  const show = (wanted: number): void => {
    setWantsToPlay(false);
    setPosition((wanted + count) % count);
  };
  const onKey = (key: string): boolean => {
    const act = { ' ': toggle, ',': () => show(frame - 1), '.': () => show(frame + 1) }[key];
    act?.();
    return act !== undefined;
  };
  return { frame, count, isPlaying, toggle, show, onKey };
}

export function PlaybackControls({ playback }: { playback: Playback }): ReactElement {
  const { frame, count, isPlaying, toggle, show } = playback;
  return (
    <span className="button-group">
      <Button icon={StepBack} label="Previous frame" onClick={() => show(frame - 1)} />
      {isPlaying !== undefined && (
        <Button icon={isPlaying ? Pause : Play} label={isPlaying ? 'Pause' : 'Play'} onClick={toggle} />
      )}
      <Button icon={StepForward} label="Next frame" onClick={() => show(frame + 1)} />
      <input
        type="range"
        aria-label="Frame"
        max={count - 1}
        value={frame}
        onChange={({ target }) => show(target.valueAsNumber)}
      />
      <span className="frame-number figures">{`${frame + 1} / ${count}`}</span>
    </span>
  );
}
