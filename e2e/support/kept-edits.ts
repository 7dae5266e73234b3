/** Runs in the page: how many archives have edits in the browser's storage. */
export async function countKeptSets() {
  const answer = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  // Opening it before the page has would create it, empty.
  if (!(await indexedDB.databases()).some(({ name }) => name === 'rummage-edits')) return 0;
  const database = await answer(indexedDB.open('rummage-edits'));
  return answer(database.transaction('sets').objectStore('sets').count()).finally(() => database.close());
}
