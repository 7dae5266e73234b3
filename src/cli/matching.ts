import type { Stack } from '../node';
import { say } from './terminal';

export function sayIfNoneMatches(stack: Stack, glob: string | undefined): void {
  if (glob !== undefined && stack.files(glob).length === 0)
    say(`no path matches ${glob}. A glob covers the whole path: try "*${glob}*"`);
}
