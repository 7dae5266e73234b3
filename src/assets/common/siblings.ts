/** Makes a name safe inside a glob for `findSiblings`: each character that could be glob syntax becomes `?`. */
export const asGlob = (name: string): string => name.replace(/[^\p{L}\p{N}_ -]/gu, '?');
