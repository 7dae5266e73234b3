import './sparkline.css';
import type { ReactNode } from 'react';

const [WIDTH, HEIGHT] = [36, 14];
/** A line is drawn only for three or more values, since two are as easy to read as text. */
const MIN_POINTS = 3;
const MAX_POINTS = 200;

/** How an array of numbers runs, such as damage by level. */
export function Sparkline({ values }: { values: readonly number[] }): ReactNode {
  const step = Math.ceil(values.length / MAX_POINTS);
  const shown = values.filter((value, index) => index % step === 0 && Number.isFinite(value));
  if (shown.length < MIN_POINTS) return null;
  const [min, max] = [Math.min(...shown), Math.max(...shown)];
  const heightOf = (value: number): number => (max === min ? 0.5 : (max - value) / (max - min)) * HEIGHT;
  const points = shown.map((value, index) => `${(index / (shown.length - 1)) * WIDTH},${heightOf(value)}`);
  return (
    <svg className="sparkline" role="img" aria-label={`From ${min} to ${max}`} width={WIDTH} height={HEIGHT}>
      <polyline points={points.join(' ')} />
    </svg>
  );
}
