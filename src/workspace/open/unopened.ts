import { formatNamedBy } from '../../archives';
import type { Unopened } from '../stack/layer';
import type { Stack } from '../stack/stack';

/** Remembers each archive that did not open on the stack that it would have joined: of `stacks`, the first that has its format. */
export function rememberUnopened(archives: readonly Unopened[], stacks: readonly Stack[], fallback?: Stack): void {
  for (const unopened of archives) {
    const format = formatNamedBy(unopened.input.path)?.id;
    const stack = stacks.find(({ layers }) => layers.some(({ decoder }) => decoder.id === format)) ?? fallback;
    stack?.addUnopened(unopened);
    stack?.changed();
  }
}
