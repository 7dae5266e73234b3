const WORD_PART = /[\p{L}\p{N}\p{Cs}]/u;
const NUMBER = /^-?[\d.]+(?:e[-+]?\d+)?$/;

/** How many letters or lines two runs share at their start, and how many more at their end. */
export function sharedEnds(one: ArrayLike<string>, other: ArrayLike<string>): { head: number; tail: number } {
  const shorter = Math.min(one.length, other.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && one[head] === other[head]) head++;
  while (head + tail < shorter && one[one.length - 1 - tail] === other[other.length - 1 - tail]) tail++;
  return { head, tail };
}

/** The whole words between what two texts share at their start and at their end. */
export function differingSpan(text: string, other: string): [start: number, end: number] {
  if (NUMBER.test(text)) return [0, text.length];
  let { head, tail } = sharedEnds(text, other);
  while (head > 0 && WORD_PART.test(text[head - 1])) head--;
  while (tail > 0 && WORD_PART.test(text[text.length - tail])) tail--;
  return [head, text.length - tail];
}
