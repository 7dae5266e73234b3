import { spawnSync } from 'node:child_process';
import { findChromium } from './chromium';

const isRoot = process.getuid?.() === 0;
const INSTALLERS = [
  ...(isRoot ? ['apt-get update -qq && apt-get install -y -qq chromium'] : []),
  'npx playwright install chromium --no-shell',
];

for (const command of INSTALLERS) {
  if (findChromium()) break;
  console.log(`No Chromium was found. Running: ${command}`);
  spawnSync(command, { shell: true, stdio: 'inherit' });
}
if (!findChromium()) {
  console.error('Install Chromium or Chrome, and put it on the PATH or name its program file in CHROMIUM.');
  process.exit(1);
}
