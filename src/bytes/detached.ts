/**
 * A copy of a text that was cut from a larger one, which would otherwise keep all of that in memory.
 * `structuredClone` does not do for this, since Node gives a string back as it is.
 */
export const detached = (text: string): string => JSON.parse(JSON.stringify(text));
