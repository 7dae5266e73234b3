/** Runs in the page: how many archives have edits in the browser's storage. */
export async function countKeptSets() {
  const answer = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  // Opening it before the page has would create it, empty.
  if (!(await indexedDB.databases()).some(({ name }) => name === 'rummage-edits')) return 0;
  const database = await answer(indexedDB.open('rummage-edits'));
  return answer(database.transaction('sets').objectStore('sets').count()).finally(() => database.close());
}

/** Runs in the page: fills the browser's storage from a file of `e2e/stored/`. */
export async function loadDump({ databases, local }) {
  const answer = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const folder = await navigator.storage.getDirectory();
  async function revive(value) {
    if (value === null || typeof value !== 'object') return value;
    if ('$bytes' in value) return bytesOf(value.$bytes);
    if ('$words' in value) return Uint32Array.from(value.$words);
    if ('$blob' in value) return new Blob([bytesOf(value.$blob)]);
    if ('$handle' in value) return folder.getFileHandle(value.$handle, { create: true });
    const entries = await Promise.all(Object.entries(value).map(async ([key, item]) => [key, await revive(item)]));
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }
  for (const { name, version, stores } of await revive(databases)) {
    await answer(indexedDB.deleteDatabase(name));
    const request = indexedDB.open(name, version);
    request.addEventListener('upgradeneeded', () => {
      for (const { name: storeName, keyPath, indexes, rows } of stores) {
        const store = request.result.createObjectStore(storeName, { keyPath });
        for (const index of indexes) store.createIndex(index, index);
        for (const [key, value] of rows) store.put(value, keyPath ? undefined : key);
      }
    });
    (await answer(request)).close();
  }
  Object.assign(localStorage, local);
}
