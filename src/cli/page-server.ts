import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { concerning } from '../bytes/errors';
import { codeOf, explainSystemError } from '../library/node/file-system';

const HOST = '127.0.0.1';
const ANSWER_WITHIN_MS = 3000;

export interface ServedPage {
  address: string;
  /** What to tell the user. */
  messages: string[];
}

const RUNNING = 'Rummage is running. Press Ctrl+C to stop it.';

const addressOf = (port: number): string => `http://${HOST}:${port}/`;

/** Serves the built page in `folder` on `port`, or fails. */
export async function serveOn(port: number, folder: string): Promise<ServedPage> {
  try {
    return { address: await listen(port, folder), messages: [RUNNING] };
  } catch (error) {
    throw concerning(`port ${port}`, explainSystemError(error));
  }
}

/** Browser storage belongs to an address, so the page leaves `port` only if another program has it. */
export async function serveOnUsual(port: number, folder: string): Promise<ServedPage> {
  try {
    return { address: await listen(port, folder), messages: [RUNNING] };
  } catch (error) {
    // Windows reserves ranges of ports, and denies access to them.
    if (codeOf(error) !== 'EADDRINUSE' && codeOf(error) !== 'EACCES')
      throw concerning(`port ${port}`, explainSystemError(error));
  }
  const usual = addressOf(port);
  if (await isRummage(usual)) return { address: usual, messages: ['Rummage is running already at that address.'] };
  const { address } = await serveOn(0, folder);
  const messages = [
    `Another program has port ${port}. Unsaved edits, saved queries and recent files that the browser keeps for ${usual} are not shown at this address. To get back to them, stop that program and run rummage again.`,
    `What you keep this time belongs to ${address}: come back to it with --port ${new URL(address).port}.`,
    RUNNING,
  ];
  return { address, messages };
}

async function listen(port: number, folder: string): Promise<string> {
  const server = createServer(
    sirv(folder, { etag: true, setHeaders: (response) => response.setHeader('Cache-Control', 'no-cache') }),
  );
  await once(server.listen(port, HOST), 'listening');
  return addressOf((server.address() as AddressInfo).port);
}

async function isRummage(address: string): Promise<boolean> {
  try {
    const signal = AbortSignal.timeout(ANSWER_WITHIN_MS);
    const response = await fetch(`${address}manifest.webmanifest`, { signal, redirect: 'error' });
    return (await response.json()).name === 'Rummage';
  } catch {
    return false;
  }
}
