import { Pause, Play } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { Button } from '../controls/Button';
import { Choice } from '../controls/Fields';

const SPEEDS = ['0.25', '0.5', '1', '2'].map((value) => ({ value, label: `${value}×` }));
/** In seconds. */
const SCRUB_STEP = 0.01;

interface Props {
  duration: number;
  isPlaying: boolean;
  onPlaying(isPlaying: boolean): void;
  onTime(time: number): void;
}

/** Keeps the time of one motion, which plays in a loop. */
export function Timeline({ duration, isPlaying, onPlaying, onTime }: Props): ReactElement {
  const [time, setTime] = useState(0);
  const [speed, setSpeed] = useState('1');

  useEffect(() => onTime(time), [onTime, time]);
  useEffect(() => {
    if (!isPlaying || duration === 0) return undefined;
    let before: number | undefined;
    let request = requestAnimationFrame(function advance(now) {
      const passed = ((now - (before ?? now)) / 1000) * Number(speed);
      before = now;
      setTime((time) => (time + passed) % duration);
      request = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying, duration, speed]);

  return (
    <>
      <Button
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? 'Pause' : 'Play'}
        onClick={() => onPlaying(!isPlaying)}
      />
      <input
        type="range"
        className="scene-scrubber"
        aria-label="Time"
        max={duration}
        step={SCRUB_STEP}
        value={time}
        onPointerDown={() => onPlaying(false)}
        onChange={({ target }) => {
          onPlaying(false);
          setTime(target.valueAsNumber);
        }}
      />
      <span className="scene-clock">
        {time.toFixed(2)} / {duration.toFixed(2)} s
      </span>
      <Choice label="Speed" value={speed} choices={SPEEDS} onChange={setSpeed} />
    </>
  );
}
