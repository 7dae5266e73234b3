/*
 * A tab holds a lock on each set that it is working on. Plain HTTP has no locks: there, a tab whose set was taken
 * writes it anew with its next edit.
 */
const PREFIX = 'rummage-edits ';

export type Unlock = () => void;

/** Gives `undefined` if the set is in use. */
export function lockSet(id: string): Promise<Unlock | undefined> {
  if (!isSecureContext) return Promise.resolve(() => {});
  return new Promise((resolve, reject) => {
    const hold = (lock: Lock | null): Promise<void> | void =>
      lock ? new Promise<void>((unlock) => resolve(unlock)) : resolve(undefined);
    navigator.locks.request(PREFIX + id, { ifAvailable: true }, hold).catch(reject);
  });
}

export async function lockedSets(): Promise<(id: string) => boolean> {
  const { held = [] } = isSecureContext ? await navigator.locks.query() : {};
  return (id) => held.some(({ name }) => name === PREFIX + id);
}
