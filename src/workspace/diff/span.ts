const WORD_PART = /[\p{L}\p{N}\p{Cs}]/u;
const NUMBER = /^-?[\d.]+(?:e[-+]?\d+)?$/;

/** The whole words between what two texts share at their start and at their end. */
export function differingSpan(text: string, other: string): [start: number, end: number] {
  if (NUMBER.test(text)) return [0, text.length];
  const shorter = Math.min(text.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shorter && text[head] === other[head]) head++;
  while (head + tail < shorter && text.at(-1 - tail) === other.at(-1 - tail)) tail++;
  while (head > 0 && WORD_PART.test(text[head - 1])) head--;
  while (tail > 0 && WORD_PART.test(text[text.length - tail])) tail--;
  return [head, text.length - tail];
}
