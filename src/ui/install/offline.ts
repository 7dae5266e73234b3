import { invalid } from '../../bytes/errors';
import { pause } from '../../bytes/pause';
import { api } from '../api';
import { useStore } from '../state/store';

/** Fetching every file of the page must not compete with the first load or a first drop. */
const QUIET_MS = 3000;
/** Every tab shares this lock, which is how one learns of the others. */
const TAB_LOCK = 'rummage-tab';
/** A tab that was just closed still holds the lock until the browser has cleared it away. */
const CLOSING_MS = 3000;
const LOOK_EVERY_MS = 100;

const isWorking = (): boolean => useStore.getState().jobs.length > 0;

async function whenQuiet(): Promise<void> {
  do await pause(QUIET_MS);
  while (isWorking());
}

/** Has the browser keep the page for offline use, and tells when a newer version is ready. */
export async function keepOffline(onUpdate: (registration: ServiceWorkerRegistration) => void): Promise<void> {
  try {
    void navigator.locks.request(TAB_LOCK, { mode: 'shared' }, () => new Promise(() => {})).catch(() => {});
    await whenQuiet();
    const registration = await navigator.serviceWorker.register('./sw.js');
    const look = (): void => {
      // The very first version also waits for a moment, but replaces nothing.
      if (registration.waiting && registration.active) onUpdate(registration);
      registration.installing?.addEventListener('statechange', look);
    };
    registration.addEventListener('updatefound', look);
    look();
  } catch {
    // Plain HTTP and some private windows have no service workers. The page needs none.
  }
}

async function isOnlyTab(): Promise<boolean> {
  for (let waited = 0; waited <= CLOSING_MS; waited += LOOK_EVERY_MS) {
    const { held = [] } = await navigator.locks.query();
    if (held.filter(({ name }) => name === TAB_LOCK).length <= 1) return true;
    await pause(LOOK_EVERY_MS);
  }
  return false;
}

/** The new version removes the old one's files, so it may start only when no page goes on using them. */
export async function applyUpdate(registration: ServiceWorkerRegistration): Promise<void> {
  if (!(await isOnlyTab())) throw invalid('Rummage is open in another tab or window. Close that, then update');
  const [unkept] = await api.kept.store({ again: true });
  if (unkept) throw invalid(`${unkept.message}. Save them, then update`);
  if (isWorking()) throw invalid('a job is running. Let it end or cancel it, then update');
  // The user is asked before the update starts, since the old version is gone by the time the browser would ask.
  if (!dispatchEvent(new Event('beforeunload', { cancelable: true })))
    throw invalid('a text has typing that is not applied. Apply or discard it, then update');

  const { waiting } = registration;
  if (!waiting) return location.reload();
  waiting.addEventListener('statechange', () => waiting.state === 'activated' && location.reload());
  waiting.postMessage({ type: 'SKIP_WAITING' });
}
