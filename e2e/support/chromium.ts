import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type LaunchOptions } from '@playwright/test';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The one that CHROMIUM names, else Playwright's own, else one on the PATH. */
export function findChromium() {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return [process.env.CHROMIUM, chromium.executablePath(), ...onPath].find((path) => path && existsSync(path));
}

export const launchOptions = (): LaunchOptions => ({
  executablePath: findChromium(),
  // Software WebGL, for machines without a graphics card.
  args: ['--disable-quic', '--enable-unsafe-swiftshader'],
});
