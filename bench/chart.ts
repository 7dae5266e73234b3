import type { Row } from './harness';

const ROW_HEIGHT = 34;
const TOP = 44;
const LABEL_WIDTH = 430;
const PLOT_WIDTH = 400;
const MAX_RATIO = 8;

const xOf = (ratio: number): number => Math.round(LABEL_WIDTH + (Math.min(ratio, MAX_RATIO) / MAX_RATIO) * PLOT_WIDTH);
const escapeXml = (text: string): string => text.replaceAll('`', '').replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** An SVG with a bar for each row that has a peer to beat, and a tick at its target. */
export function drawChart(rows: readonly Row[]): string {
  const bars = rows.flatMap(({ job, ours, against, target }) =>
    against && target && 'ratio' in target && target.ratio > 1
      ? [{ job, peer: against.name, ratio: against.time / ours, goal: target.ratio }]
      : [],
  );
  const height = TOP + bars.length * ROW_HEIGHT + 8;
  const grid = Array.from({ length: MAX_RATIO }, (_, index) => index + 1).map(
    (ratio) =>
      `<path d="M${xOf(ratio)} ${TOP - 4}V${height - 8}" stroke="${ratio === 1 ? '#888' : '#e4e4e4'}"/>` +
      `<text x="${xOf(ratio)}" y="${TOP - 10}" text-anchor="middle" fill="#666">${ratio}x</text>`,
  );
  const marks = bars.map(({ job, peer, ratio, goal }, index) => {
    const y = TOP + index * ROW_HEIGHT;
    return [
      `<text x="${LABEL_WIDTH - 10}" y="${y + 13}" text-anchor="end">${escapeXml(job)}</text>`,
      `<text x="${LABEL_WIDTH - 10}" y="${y + 26}" text-anchor="end" font-size="10" fill="#666">against ${escapeXml(peer)}</text>`,
      `<rect x="${LABEL_WIDTH}" y="${y + 7}" width="${xOf(ratio) - LABEL_WIDTH}" height="16" fill="${ratio >= goal ? '#b4530a' : '#b9b6b0'}"/>`,
      `<path d="M${xOf(goal)} ${y + 3}v24" stroke="#222" stroke-width="2"/>`,
      `<text x="${xOf(MAX_RATIO) + 10}" y="${y + 19}">${ratio.toFixed(1)}x</text>`,
    ].join('');
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${xOf(MAX_RATIO) + 56} ${height}" font-family="sans-serif" font-size="12">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<text x="${LABEL_WIDTH}" y="14" font-weight="bold">Times as fast as the peer (tick: target; grey: missed)</text>`,
    ...grid,
    ...marks,
    '</svg>\n',
  ].join('\n');
}
