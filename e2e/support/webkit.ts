import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect } from '@playwright/test';
import { findProgram } from './programs';

export const hasWebKit = Boolean(findProgram('WebKitWebDriver') && findProgram('Xvfb'));

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The page in WebKitGTK, which has Safari's engine, driven by WebDriver on a virtual display. */
export class WebKitApp {
  private readonly programs: ChildProcess[] = [];
  private address = '';

  async launch() {
    const screen = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1280x800x24'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    this.programs.push(screen);
    const display = String((await once(screen.stdout, 'data'))[0]).trim();
    const port = await freePort();
    const env = { ...process.env, DISPLAY: `:${display}`, GDK_BACKEND: 'x11' };
    this.programs.push(spawn('WebKitWebDriver', [`--port=${port}`], { env, stdio: 'ignore' }));
    this.address = `http://127.0.0.1:${port}`;
    await expect(() => fetch(`${this.address}/status`)).toPass({ timeout: 15_000 });
    const { sessionId } = await this.send('/session', { capabilities: {} });
    this.address += `/session/${sessionId}`;
    await this.send('/timeouts', { implicit: 20_000 });
  }

  async close() {
    if (this.address.includes('/session/')) await fetch(this.address, { method: 'DELETE' }).catch(() => {});
    for (const program of this.programs.toReversed()) program.kill();
  }

  goto(url: string) {
    return this.send('/url', { url });
  }

  /** Waits for an element, and gives its address. If there is none, the error has the text of the page. */
  async find(xpath: string) {
    const found = await this.send('/element', { using: 'xpath', value: xpath }).catch(async () => {
      const text = await this.send('/execute/sync', { script: 'return document.body.innerText', args: [] });
      throw new Error(`There is no ${xpath} in:\n${text}`);
    });
    return `/element/${Object.values(found)[0]}`;
  }

  async click(xpath: string) {
    await this.send(`${await this.find(xpath)}/click`, {});
  }

  /** For a file input, `text` is a path. */
  async type(xpath: string, text: string) {
    await this.send(`${await this.find(xpath)}/value`, { text });
  }

  private async send(path: string, parameters: object) {
    const response = await fetch(this.address + path, { method: 'POST', body: JSON.stringify(parameters) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }
}
