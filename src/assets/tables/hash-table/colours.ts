import type { Span } from '../../../model/record-rules';

/** Ragnarok colours the text that follows `^RRGGBB`. Black is its plain colour. */
export function colouredSpans(markup: string): Span[] {
  const [first, ...rest] = markup.split(/\^([\da-f]{6})/i);
  const spans: Span[] = [{ text: first }];
  for (let at = 0; at < rest.length; at += 2)
    spans.push({ text: rest[at + 1], colour: rest[at] === '000000' ? undefined : `#${rest[at]}` });
  return spans.filter(({ text }) => text !== '');
}
