import { writeFileSync } from 'node:fs';
import { archiveOf } from '../src/testing/workspace';
import { test } from './support/app';
import { hasWebKit, WebKitApp } from './support/webkit';

test.skip(!hasWebKit, 'WebKitWebDriver or Xvfb is not on the PATH');

test('archives can be opened, read and verified in WebKit', async ({ appUrl }, testInfo) => {
  const path = testInfo.outputPath('data.grf');
  writeFileSync(path, await archiveOf('grf-200', { 'orc.txt': 'an orc' }));
  const app = new WebKitApp();
  const shows = (text: string) => app.find(`//main[contains(., "${text}")]`);
  try {
    await app.launch();
    await app.goto(appUrl);
    await app.type('//input[@aria-label="Open files"]', path);
    await app.click('//*[@role="treeitem"][contains(., "orc.txt")]');
    await shows('orc.txt');
    await app.click('//button[contains(., "Verify")]');
    await shows('every checksum matches');

    await app.goto(appUrl);
    await app.click('//button[contains(., "Try a sample ARZ")]');
    await app.find('//*[@role="treeitem"]');
    await app.type('//input[@aria-label="Filter files"]', 'ember_sword04.dbr');
    await app.click('//*[@role="treeitem"][contains(., "ember_sword04.dbr")]');
    await shows('Emberbrand of the Drowned King');
  } finally {
    await app.close();
  }
});
