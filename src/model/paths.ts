export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** With its trailing slash; empty at the top. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** Lower case, without the dot. */
export const extensionOf = (path: string): string => /\.([^./]+)$/.exec(path)?.[1].toLowerCase() ?? '';

export const withoutExtension = (path: string): string => path.replace(/\.[^./]+$/, '');

/** The form in which paths are compared: any case, either slash. It is as long as the path, so offsets carry over. */
export const foldPath = (path: string): string => path.replaceAll('\\', '/').replaceAll('İ', 'i').toLowerCase();

/** Only ASCII, since other letters may be halves of characters in another code page. */
export const lowerAscii = (path: string): string => path.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/** Ragnarok's names are Korean, but Western Windows reads the same bytes as other letters. */
export type Spelling = 'korean' | 'western';
export const SPELLINGS: Record<Spelling, string> = { korean: 'euc-kr', western: 'windows-1252' };
