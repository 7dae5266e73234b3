import { damaged } from '../../../bytes/errors';

/** Far beyond any model, and low enough that sums of such numbers still fit 32-bit floats. */
export const LARGEST_NUMBER = 1e15;

export function expectFinite<Numbers extends ArrayLike<number>>(what: string, numbers: Numbers): Numbers {
  for (let at = 0; at < numbers.length; at++) {
    if (!(Math.abs(numbers[at]) < LARGEST_NUMBER)) throw damaged(`${what} holds the number ${numbers[at]}`);
  }
  return numbers;
}

/** Brings `width` numbers to length 1 in place. Where they have no direction, the last becomes 1. */
export function normalise(numbers: { [index: number]: number }, start: number, width: number): void {
  let squares = 0;
  for (let at = start; at < start + width; at++) squares += numbers[at] ** 2;
  const length = Math.sqrt(squares);
  const usable = length > 0 && length < LARGEST_NUMBER;
  for (let at = start; at < start + width; at++) numbers[at] = usable ? numbers[at] / length : 0;
  if (!usable) numbers[start + width - 1] = 1;
}
