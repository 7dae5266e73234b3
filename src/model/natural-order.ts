const DIGITS = /\d+/g;

/** Puts a number's length before it, so that plain comparison sorts 2 before 10. A collator is several times slower. */
export function naturalKey(name: string): string {
  return name.toLowerCase().replace(DIGITS, (digits) => {
    const number = digits.charCodeAt(0) === 0x30 ? digits.replace(/^0+/, '') : digits;
    return `0${String.fromCharCode(number.length + 1)}${number}`;
  });
}

const compareKeys = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** The same order as `inNaturalOrder`, for a sort by several keys. */
export const compareNaturally = (a: string, b: string): number => compareKeys(naturalKey(a), naturalKey(b));

/** Sorted as people expect: any case, numbers by value. Ties keep their order. */
export const inNaturalOrder = <T>(items: ArrayLike<T>, nameOf: (item: T) => string): T[] =>
  inKeyOrder(items, (item) => naturalKey(nameOf(item)));

/** The same for a caller that keeps the items' `naturalKey`s. */
export function inKeyOrder<T>(items: ArrayLike<T>, keyOf: (item: T) => string): T[] {
  const keys = Array.from(items, keyOf);
  return keys
    .map((_, index) => index)
    .sort((a, b) => compareKeys(keys[a], keys[b]))
    .map((index) => items[index]);
}
