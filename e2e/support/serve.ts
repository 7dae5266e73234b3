import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';

const SUB_PATH = '/some/where';

/** The built page as a plain static host serves it: under a sub-path, with no security headers. */
export async function serveBuild(folder = process.env.RUMMAGE_DIST ?? 'dist') {
  // Otherwise the browser's own cache could stand in for the service worker when the server is gone.
  const files = sirv(folder, { setHeaders: (response) => response.setHeader('Cache-Control', 'no-cache') });
  const server = createServer((request, response) => {
    request.url = request.url?.startsWith(SUB_PATH) ? request.url.slice(SUB_PATH.length) : '/missing';
    files(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}/`,
    close: () => void server.close().closeAllConnections(),
  };
}
