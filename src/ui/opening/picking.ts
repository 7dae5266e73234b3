import type { Input } from '../../workspace/stack/layer';
import { pickedInputs } from './dropped';
import { openInputs } from './opening';

function takeInputs(input: HTMLInputElement): Input[] {
  const inputs = input.files ? pickedInputs(input.files) : [];
  // Otherwise picking the same file again, after it has changed on disk say, would do nothing.
  input.value = '';
  return inputs;
}

export function openPicked(input: HTMLInputElement): void {
  const inputs = takeInputs(input);
  if (inputs.length > 0) void openInputs(() => inputs);
}

/** Asks for files or a folder. If the user cancels, nothing is called. */
export function pick(onPicked: (inputs: Input[]) => unknown, { folder = false, multiple = true } = {}): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple, webkitdirectory: folder });
  input.addEventListener('change', () => onPicked(takeInputs(input)));
  input.click();
}

/** `apart` gives what is opened stacks of its own. */
export function pickAndOpen({ folder = false, apart = false } = {}): void {
  pick((inputs) => openInputs(() => inputs, { apart }), { folder });
}
