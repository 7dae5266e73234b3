import { pickedInputs } from './dropped';
import { openInputs } from './opening';

export function openPicked(input: HTMLInputElement, apart = false): void {
  const inputs = input.files ? pickedInputs(input.files) : [];
  // Otherwise picking the same file again, after it has changed on disk say, would do nothing.
  input.value = '';
  if (inputs.length > 0) void openInputs(() => inputs, { apart });
}

/** Asks for files or a folder, and opens them. `apart` gives them stacks of their own. */
export function pickAndOpen({ folder = false, apart = false } = {}): void {
  const input = Object.assign(document.createElement('input'), {
    type: 'file',
    multiple: true,
    webkitdirectory: folder,
  });
  input.addEventListener('change', () => openPicked(input, apart));
  input.click();
}
