/** A name as part of a glob for `findSiblings`. What a glob could take for syntax stands for any one character. */
export const asGlob = (name: string): string => name.replace(/[^\p{L}\p{N}_ -]/gu, '?');
