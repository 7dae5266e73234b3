import { isResident } from '../../workspace/service';

/** A diff alternates between two databases, and a query goes through a few layers. */
const SLOTS = 4;
/** As far down as a task's input has them: batch, origin, shared. */
const DEPTH = 3;

/** Stands for a resident value, and brings it along the first time. */
interface Token {
  residentSlot: number;
  value?: object;
}

const isPlain = (value: unknown): value is object => (value as object | undefined)?.constructor === Object;

/** `input` with each part swapped for which `swap` has something. Without any, it is the same object. */
function replacing(input: unknown, swap: (part: object) => object | undefined, depth = DEPTH): unknown {
  if (!isPlain(input)) return input;
  const swapped = swap(input);
  if (swapped || depth === 0) return swapped ?? input;
  let result = input;
  for (const [key, part] of Object.entries(input)) {
    const replaced = replacing(part, swap, depth - 1);
    if (!Object.is(replaced, part)) result = { ...result, [key]: replaced };
  }
  return result;
}

/** The caller's side: leaves out of an input what the other thread still has. */
export function residentSender(): (input: unknown) => unknown {
  const sent: WeakRef<object>[] = [];
  let count = 0;
  const toToken = (value: object): Token | undefined => {
    if (!isResident(value)) return undefined;
    const known = sent.findIndex((held) => held.deref() === value);
    if (known >= 0) return { residentSlot: known };
    const residentSlot = count++ % SLOTS;
    sent[residentSlot] = new WeakRef(value);
    return { residentSlot, value };
  };
  return (input) => replacing(input, toToken);
}

/** The other side. It must see every input, in order. */
export function residentReceiver(): (input: unknown) => unknown {
  const held: (object | undefined)[] = [];
  const toValue = ({ residentSlot, value }: Partial<Token>): object | undefined => {
    if (residentSlot === undefined) return undefined;
    held[residentSlot] = value ?? held[residentSlot];
    return held[residentSlot];
  };
  return (input) => replacing(input, toValue);
}
