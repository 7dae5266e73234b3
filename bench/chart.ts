import { figuresIn } from './figures';
import { isPeer } from './peers/names';

const ROW_HEIGHT = 34;
const TOP = 44;
const LABEL_WIDTH = 480;
const PLOT_WIDTH = 360;
const MAX_RATIO = 6;

/** What users do, by the words in a row's job. */
const GROUPS = { Open: /^Drop to first rows/, Export: /Export all|\bextract\b/, Pack: /\bpack\b/i };

const xOf = (ratio: number): number => Math.round(LABEL_WIDTH + (Math.min(ratio, MAX_RATIO) / MAX_RATIO) * PLOT_WIDTH);
const escapeXml = (text: string): string => text.replaceAll('`', '').replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** An SVG with a bar for each row of opening, exporting and packing that was timed against another program's work. */
export function drawChart(tables: string): string {
  // A baseline that is Rummage itself sets a budget, and is nothing to beat.
  const compared = figuresIn(tables).filter(({ against }) => against && !/rummage|\bour\b/i.test(against));
  const bars = Object.entries(GROUPS).flatMap(([group, words]) =>
    compared.filter(({ job }) => words.test(job)).map((figure, index) => ({ ...figure, group: index ? '' : group })),
  );
  const height = TOP + bars.length * ROW_HEIGHT + 8;
  const grid = Array.from({ length: MAX_RATIO }, (_, index) => index + 1).map(
    (ratio) =>
      `<path d="M${xOf(ratio)} ${TOP - 4}V${height - 8}" stroke="${ratio === 1 ? '#888' : '#e4e4e4'}"/>` +
      `<text x="${xOf(ratio)}" y="${TOP - 10}" text-anchor="middle" fill="#666">${ratio}x</text>`,
  );
  const marks = bars.map(({ group, job, against, ratio: ratioText, target }, index) => {
    const y = TOP + index * ROW_HEIGHT;
    const ratio = Number.parseFloat(ratioText);
    return [
      group &&
        `<path d="M8 ${y}H${LABEL_WIDTH}" stroke="#e4e4e4"/><text x="8" y="${y + 15}" font-weight="bold">${group}</text>`,
      `<text x="${LABEL_WIDTH - 10}" y="${y + 15}" text-anchor="end">${escapeXml(job)}</text>`,
      `<text x="${LABEL_WIDTH - 10}" y="${y + 28}" text-anchor="end" font-size="10" fill="#666">against ${escapeXml(against)}</text>`,
      `<rect x="${LABEL_WIDTH}" y="${y + 9}" width="${xOf(ratio) - LABEL_WIDTH}" height="16" fill="${isPeer(against) ? '#b4530a' : '#b9b6b0'}"/>`,
      target.includes('x:')
        ? `<path d="M${xOf(Number.parseFloat(target))} ${y + 5}v24" stroke="#222" stroke-width="2"/>`
        : '',
      `<text x="${xOf(MAX_RATIO) + 10}" y="${y + 21}">${ratio.toFixed(1)}x</text>`,
    ].join('');
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${xOf(MAX_RATIO) + 56} ${height}" font-family="sans-serif" font-size="12">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    `<text x="${xOf(MAX_RATIO) + 46}" y="14" text-anchor="end" font-weight="bold">Times as fast as a peer (orange) or a baseline of our own (grey). A tick is the target</text>`,
    ...grid,
    ...marks,
    '</svg>\n',
  ].join('\n');
}
