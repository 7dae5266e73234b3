import { seededRandom } from '../src/testing/random';
import { archiveOf, drop, pathsOf, readFile } from '../src/testing/workspace';
import { type App, expect, test } from './support/app';

type Files = Record<string, string>;

interface Layer {
  name: string;
  onDisk: string;
  files: Files;
  edits: Files;
  isOn: boolean;
}

const PATHS = ['x.txt', 'y.txt', 'z.txt'];
const WORD = 'ember';
const textOf = (bytes: Uint8Array) => Buffer.from(bytes).toString();

/** Does each step in the page and on plain objects, from which all that should be shown is worked out afresh. */
class Session {
  /** From the bottom up. */
  private layers: Layer[] = [];
  private undos: { layer: Layer; edits: Files }[] = [];
  private shown = PATHS[0];
  private serial = 0;

  constructor(
    private readonly app: App,
    private readonly random: (bound: number) => number,
  ) {}

  private get merged(): Files {
    return Object.assign({}, ...this.layers.filter(({ isOn }) => isOn).flatMap(({ files, edits }) => [files, edits]));
  }

  private pick<T>(items: readonly T[]): T {
    return items[this.random(items.length)];
  }

  private async select(path: string) {
    this.shown = path;
    await this.app.row(path).click();
  }

  private async openLayer(layer: Layer) {
    await this.app.open([layer.onDisk]);
    await expect(this.app.button(`Options for ${layer.name}`)).toBeVisible();
    await expect(this.app.view.getByRole('heading', { name: /\.txt$/ })).toBeHidden();
  }

  /** Every archive has the first path, and one other, so that a stack always has something to show. */
  async open() {
    const name = `layer${++this.serial}.grf`;
    const files = Object.fromEntries(
      [PATHS[0], this.pick(PATHS.slice(1))].map((path) => [path, `${path} of ${name}`] as const),
    );
    const [onDisk] = this.app.write({ [name]: await archiveOf('grf-200', files) });
    const layer = { name, onDisk, files, edits: {}, isOn: true };
    this.layers.push(layer);
    await this.openLayer(layer);
    await this.select(this.pick(Object.keys(this.merged)));
  }

  async reorder() {
    const position = 1 + this.random(this.layers.length - 1);
    await this.app.choose(`Options for ${this.layers[position].name}`, 'Move down');
    this.layers.splice(position - 1, 2, this.layers[position], this.layers[position - 1]);
  }

  async switch() {
    const layer = this.pick(this.layers.filter((one) => this.layers.some((other) => other !== one && other.isOn)));
    layer.isOn = !layer.isOn;
    await this.app.page.getByLabel(`Use ${layer.name}`).click();
    if (this.shown in this.merged) return;
    await expect(this.app.view.getByRole('heading', { name: this.shown })).toBeHidden();
    await this.select(PATHS[0]);
  }

  async edit() {
    const layer = this.layers.findLast(({ isOn }) => isOn);
    const text = `${WORD} ${++this.serial}`;
    this.undos.push({ layer, edits: layer.edits });
    layer.edits = { ...layer.edits, [this.shown]: text };
    const chooser = this.app.page.waitForEvent('filechooser');
    await this.app.choose('More for this file', 'Replace with');
    await (await chooser).setFiles(this.app.write({ [`${this.serial}.txt`]: text }));
  }

  async undo() {
    const last = this.undos.pop();
    if (!last) return this.edit();
    last.layer.edits = last.edits;
    await this.app.page.keyboard.press('Control+z');
  }

  async reload() {
    const { app } = this;
    // The page objects to leaving for as long as it is storing edits.
    const mayLeave = () => dispatchEvent(new Event('beforeunload', { cancelable: true }));
    await expect.poll(() => app.page.evaluate(mayLeave)).toBe(true);
    await app.page.reload();
    this.undos = [];
    for (const layer of this.layers) {
      layer.isOn = true;
      await this.openLayer(layer);
      if (Object.keys(layer.edits).length === 0) continue;
      await app.button('Restore').click();
      await expect(app.button('Restore')).toBeHidden();
    }
    await this.select(this.shown);
  }

  async save() {
    const { app } = this;
    const [only, ...others] = this.layers.filter(({ isOn }) => isOn);
    await app.button('Save…').click();
    const contents = app.page.getByRole('dialog').getByRole('combobox', { name: /^Contents/ });
    const option = contents.getByRole('option', { name: others.length > 0 ? 'The merged stack' : only.name });
    await contents.selectOption({ label: await option.textContent() });
    const { catalog } = await drop({ 'saved.grf': (await app.download(app.button('Save'))).bytes });
    const texts = await Promise.all(Array.from(catalog.files, async (file) => textOf(await readFile(catalog, file))));
    expect(Object.fromEntries(pathsOf(catalog).map((path, index) => [path, texts[index]]))).toEqual(this.merged);
  }

  async checkFile() {
    const { app, merged, shown } = this;
    await expect(app.view.getByRole('textbox', { name: 'Content' })).toHaveText(merged[shown]);
    await expect(app.rows).toHaveCount(Object.keys(merged).length);
    expect(textOf((await app.download()).bytes)).toBe(merged[shown]);
  }

  /** The same search each time, so that a result which is kept too long shows. */
  async checkTools() {
    const { app, merged } = this;
    const box = app.page.getByRole('searchbox', { name: 'Search contents' });
    await app.button('Search').click();
    if ((await box.inputValue()) === '') {
      await box.fill(`${WORD}|of`);
      await app.page.getByRole('combobox', { name: /^as/ }).selectOption('Expression');
      await box.press('Enter');
    }
    const excerpts = async () => (await app.view.locator('.hit-excerpt').allTextContents()).sort();
    await expect.poll(excerpts).toEqual(Object.values(merged).sort());
    await app.button('Verify').click();
    const entries = this.layers
      .filter(({ isOn }) => isOn)
      .flatMap(({ files, edits }) => Object.values({ ...files, ...edits }));
    await expect(app.view).toContainText(`${entries.length} entries checked, ${entries.join('').length} B read`);
    await app.page.goBack();
    await expect(box).toBeVisible();
    await app.page.goBack();
  }
}

const STEPS = [
  'open',
  'reorder',
  'reorder',
  'switch',
  'switch',
  'edit',
  'edit',
  'edit',
  'undo',
  'reload',
  'save',
] as const;

/** `MODEL_SEEDS=5,6,7` tries other sequences. */
for (const seed of (process.env.MODEL_SEEDS ?? '1').split(',').map(Number)) {
  test(`every view and saved file equals one worked out afresh, in sequence ${seed}`, async ({ app }) => {
    test.slow();
    const random = seededRandom(seed);
    const session = new Session(app, random);
    await session.open();
    await session.open();
    const left = [...STEPS];
    while (left.length > 0) {
      const [step] = left.splice(random(left.length), 1);
      await test.step(step, async () => {
        await session[step]();
        await session.checkFile();
        await session.checkTools();
        await expect(app.view.getByRole('textbox', { name: 'Content' })).toBeVisible();
      });
    }
    await session.save();
  });
}
