const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** Reads a number such as `-1.5` or `2e3`. Unlike `Number`, it refuses empty text, spaces, `0x10` and `Infinity`. */
export const parseDecimal = (text: string): number | undefined => (DECIMAL.test(text) ? Number(text) : undefined);
