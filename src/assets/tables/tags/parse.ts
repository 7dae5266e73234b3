import { splitLines } from '../../common/probing';

/** Grim Dawn starts a comment with `#`, Titan Quest with `//`. */
export const isTagComment = (line: string): boolean => /^\s*(#|\/\/)/.test(line);

/** The lines of a tag file that are no comment, in order. One that is not `name=text` has no name. */
export function parseTagLines(text: string): [name: string, text: string][] {
  return splitLines(text)
    .filter((line) => line.trim() !== '' && !isTagComment(line))
    .map((line) => {
      const split = line.indexOf('=');
      const name = line.slice(0, Math.max(0, split)).trim();
      return [name, name ? line.slice(split + 1) : line];
    });
}

/** The `name=text` lines of a tag file, in order. Names may repeat. */
export const parseTags = (text: string): [name: string, text: string][] => parseTagLines(text).filter(([name]) => name);
