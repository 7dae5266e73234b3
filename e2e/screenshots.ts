import { chromium } from '@playwright/test';
import { App } from './support/app';
import { launchOptions } from './support/chromium';
import { addIcon, cloneRecord, setField, typeName } from './support/modding';
import { serveBuild } from './support/serve';

// Takes the pictures in docs/images, from the one-click samples only. Names on the command line choose some of them.
// The GRF's names need a Korean font.

const SETTLE_MS = 1500;

async function startSword(app: App): Promise<void> {
  await app.button('New mod').click();
  await cloneRecord(
    app,
    'records/items/weapons/swords/ember_sword04.dbr',
    'records/items/weapons/swords/frostbite.dbr',
  );
}

const SCENES: Record<string, { sample: string; dark?: boolean; arrange(app: App): Promise<unknown> }> = {
  overview: { sample: 'GRF', arrange: (app) => app.view.getByRole('group', { name: 'Sizes' }).waitFor() },
  record: {
    sample: 'ARZ',
    async arrange(app) {
      await app.select('records/items/weapons/swords/ember_sword04.dbr');
      await app.filter.fill('Emberbrand');
    },
  },
  query: {
    sample: 'ARZ',
    async arrange(app) {
      await app.button('Query').click();
      const box = app.page.getByRole('combobox', { name: 'Query' });
      await box.fill('levelRequirement:<50 AND itemClassification:Legendary AND offensivePhysicalMax:>0');
      await box.press('Enter');
    },
  },
  'mod-edit': {
    sample: 'ARZ',
    async arrange(app) {
      await startSword(app);
      await typeName(app, 'tagFrostbite', 'Frostbite');
    },
  },
  'mod-build': {
    sample: 'ARZ',
    async arrange(app) {
      await startSword(app);
      await typeName(app, 'tagFrostbite', 'Frostbite');
      await app.page.keyboard.press('Enter');
      await addIcon(app, 'items/icons/', 'frostbite');
      await setField(app, 'records/items/weapons/swords/frostbite.dbr', 'bitmap', 'items/icons/frostbite.tex');
      await app.button('Build…').click();
      await app.page.getByLabel('Name of the mod').fill('Frost');
    },
  },
  gallery: {
    sample: 'GRF',
    dark: true,
    async arrange(app) {
      await app.filter.fill('data/');
      await app.button('View together').click();
      await app.tab('Gallery').click();
      await app.view.getByRole('option').first().locator('canvas').waitFor();
    },
  },
  model: {
    sample: 'GRF',
    dark: true,
    async arrange(app) {
      await app.filter.fill('*.gr2');
      await app.filter.press('Enter');
      await app.view.locator('canvas').waitFor();
    },
  },
};

const server = await serveBuild();
const browser = await chromium.launch(launchOptions());
for (const [name, { sample, dark, arrange }] of Object.entries(SCENES)) {
  if (process.argv.length > 2 && !process.argv.includes(name)) continue;
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, colorScheme: dark ? 'dark' : 'light' });
  await page.goto(server.url);
  const app = new App(page, '');
  await app.button(`Try a sample ${sample}`).click();
  await app.rows.first().waitFor();
  await arrange(app);
  await page.mouse.move(900, 20);
  await page.waitForTimeout(SETTLE_MS);
  await page.screenshot({ path: `docs/images/${name}.png` });
}
await browser.close();
server.close();
