import { splitLines } from '../common/probing';

/** Grim Dawn starts a comment with `#`, Titan Quest with `//`. */
export const isComment = (line: string): boolean => /^\s*(#|\/\/)/.test(line);

/** The `name=text` lines of a tag file, in order. Names may repeat. */
export function parseTags(text: string): [name: string, text: string][] {
  const tags: [string, string][] = [];
  for (const line of splitLines(text)) {
    const split = line.indexOf('=');
    if (split < 0 || isComment(line)) continue;
    const name = line.slice(0, split).trim();
    if (name) tags.push([name, line.slice(split + 1)]);
  }
  return tags;
}
