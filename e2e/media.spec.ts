import { readFileSync } from 'node:fs';
import { decode as decodePng } from 'fast-png';
import { parseGIF } from 'gifuct-js';
import { chimeFile } from '../samples/drawing';
import { dyeFile, jellyAnimation, jellySprite } from '../samples/ragnarok-art';
import { bmpFile, palFile, sprFile, texFile } from '../src/testing/asset-files';
import { archiveOf } from '../src/testing/workspace';
import { readZip } from '../src/testing/zip';
import { type App, expect, test } from './support/app';
import { test as commandTest } from './support/command';

const RED_AND_MAGENTA = bmpFile(2, 1, 8, [0, 1, 0, 0], [0xff0000, 0xff00ff]);
const JELLY = { 'jelly.spr': jellySprite(125), 'jelly.act': jellyAnimation(), 'jelly_1.pal': dyeFile(0) };

const canvasOf = ({ view }: App) => view.locator('canvas').first();
const pixelsOn = (app: App) =>
  canvasOf(app).evaluate((canvas: HTMLCanvasElement) => [
    ...canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data,
  ]);
const field = ({ page }: App, name: string) => page.getByRole('combobox', { name, exact: true });

test('a picture: channels, mip levels, zoom, the pixel under the pointer, PNG', async ({ app }) => {
  const data = [...[9, 9, 9, 255], ...[30, 20, 10, 255], ...[60, 50, 40, 0]];
  await app.open({
    'gem.tex': texFile([{ width: 2, height: 1, mips: 2, data }]),
    'key.bmp': RED_AND_MAGENTA,
    'cut.tex': 'TEX\x02\0',
  });
  await app.select('gem.tex');
  await canvasOf(app).hover({ position: { x: 100, y: 10 } });
  await expect(app.view).toContainText('x 1, y 0 ·  #28323C · RGBA 40 50 60 0');
  await app.page.getByRole('group', { name: 'Zoom and pan' }).press('1');
  await expect(canvasOf(app)).toHaveCSS('width', '2px');
  await app.button('Zoom in').click();
  await expect(canvasOf(app)).toHaveCSS('width', '4px');

  const saved = await app.download(app.button('Export as PNG'));
  expect([saved.name, ...decodePng(saved.bytes).data]).toEqual(['gem.png', 10, 20, 30, 255, 40, 50, 60, 0]);
  await field(app, 'Channels').selectOption('Green');
  expect(await pixelsOn(app)).toEqual([20, 20, 20, 255, 50, 50, 50, 255]);
  await field(app, 'Channels').selectOption('All');
  await field(app, 'Mip level').selectOption('1');
  expect(await pixelsOn(app)).toEqual([9, 9, 9, 255]);

  await app.select('key.bmp');
  await expect.poll(() => pixelsOn(app)).toEqual([255, 0, 0, 255, 255, 0, 255, 255]);
  await field(app, 'Magenta').selectOption('Transparent');
  await expect.poll(() => pixelsOn(app)).toEqual([255, 0, 0, 255, 0, 0, 0, 0]);

  await app.select('cut.tex');
  await expect(app.alert).toContainText('the texture is cut short');
  await expect(app.view).toContainText(/54\s*45\s*58\s*02/);
});

test('an ACT plays with its sprite, takes another palette, and is saved as a GIF', async ({ app }) => {
  await app.open(JELLY);
  await app.select('jelly.act');
  const frame = app.page.getByRole('slider', { name: 'Frame' });
  await expect(frame).not.toHaveValue('0');
  await frame.fill('7');
  await app.button('Next frame').click();
  await expect(app.view).toContainText('1 / 8');
  await expect(app.button('Play')).toBeVisible();

  const redness = async () => (await pixelsOn(app)).reduce((sum, value, at) => sum + [value, -value, 0, 0][at % 4], 0);
  expect(await redness()).toBeLessThan(0);
  await field(app, 'Palette').selectOption('jelly_1.pal');
  await expect.poll(redness).toBeGreaterThan(0);

  await field(app, 'Action').selectOption('Walk');
  await field(app, 'Direction').selectOption('West');
  const gif = await app.download(() => app.choose('Export as', 'An animated GIF'));
  expect(gif.name).toBe('jelly walk west.gif');
  expect(parseGIF(gif.bytes.buffer).frames.filter((block) => 'image' in block)).toHaveLength(8);
});

test('a sound plays and has a waveform', async ({ app }) => {
  await app.open({ 'chime.wav': chimeFile(440) });
  await expect(app.page.getByRole('img', { name: 'Waveform of channel 1' })).toBeVisible();
  await expect(app.view).toContainText('0:00.00 / 0:00.8');
  await app.button('Play').click();
  await expect(app.page.getByRole('slider', { name: 'Position' })).not.toHaveValue('0');
});

test('25 MB of text: find, wrap, another encoding; markup stays text', async ({ app }) => {
  const script = `${'local price = 120 -- what a potion costs, in zeny\r\n'.repeat(500_000)}print("Größe")\r\n`;
  await app.open({ 'items.lub': script, 'page.html': '<script>throw new Error("ran")</script><img src=x>' });
  await app.select('items.lub');
  await expect(app.view).toContainText('500,002 lines');
  const content = app.page.getByRole('textbox', { name: 'Content' });
  const colourOf = (text: string) =>
    content
      .getByText(text, { exact: true })
      .first()
      .evaluate((token) => getComputedStyle(token).color);
  expect(await colourOf('local')).not.toBe(await colourOf('120'));

  await app.page.keyboard.press('Control+F');
  await app.page.keyboard.type('PRINT("');
  await expect(app.view).toContainText('1 of 1');
  await expect(content).toContainText('print("Größe")');
  await field(app, 'Encoding').selectOption('windows-1252');
  await expect(content).toContainText('print("GrÃ¶ÃŸe")');
  await app.page.getByRole('checkbox', { name: 'Wrap' }).check();
  await expect(content).toHaveCSS('white-space', 'break-spaces');

  await app.select('page.html');
  await expect(content).toContainText('<script>throw');
});

test('text is edited in place, in its own encoding and line ends', async ({ app }) => {
  const latin1 = (text: string) => new Uint8Array(Buffer.from(text, 'latin1'));
  const original = 'Poção de saúde feita de ervas\r\nsegunda\nterceira\r\n';
  await app.open({ 'data.grf': await archiveOf('grf-200', { 'a.txt': latin1(original), 'b.txt': 'Other.' }) });
  await app.select('a.txt');
  const content = app.page.getByRole('textbox', { name: 'Content' });
  const { keyboard } = app.page;
  await app.button('Edit').click();
  await expect(app.button('Apply')).toBeVisible();
  await keyboard.press('ArrowDown');
  await keyboard.type('[é]?/\n포');

  await app.select('b.txt');
  await app.button('Go back to it').click();
  await expect(content).toContainText('[é]?/');
  await app.button('Apply').click();
  await expect(app.alert).toContainText('line 3 has "포"');
  await content.press('Backspace');
  await keyboard.press('Control+Enter');
  await expect(app.button('Edit')).toBeEnabled();
  expect((await app.download()).bytes).toEqual(latin1(original.replace('segunda', '[é]?/\nsegunda')));

  await app.button('Edit').click();
  await expect(app.button('Apply')).toBeVisible();
  await keyboard.type('mistake');
  await expect(content).toContainText('mistake');
  await app.button('Discard').click();
  await expect(content).not.toContainText('mistake');
  await expect(content).toContainText('[é]?/');
});

test('the gallery reaches its last picture, and an export converts', async ({ app }) => {
  const icons = Array.from({ length: 300 }, (_, index) => [
    `icons/${index}.bmp`,
    bmpFile(1, 1, 24, [index % 256, 0, 0, 0]),
  ]);
  await app.open({
    'icons.arc': await archiveOf('arc-grim-dawn', { ...Object.fromEntries(icons), 'icons/names.txt': '1#a#\n2#b#\n' }),
  });
  await app.tab('Gallery').click();
  await expect(app.view).toContainText('300 pictures');
  const gallery = app.page.getByRole('listbox', { name: 'Gallery' });
  await expect(gallery.getByRole('option', { name: '0.bmp', exact: true }).locator('canvas')).toBeVisible();
  expect(await gallery.getByRole('option').count()).toBeLessThan(120);

  await gallery.press('End');
  const last = gallery.getByRole('option', { name: '299.bmp' }).locator('canvas');
  await expect(last).toBeInViewport();
  await gallery.press('Enter');
  await expect(app.tab('Picture')).toBeVisible();
  await expect.poll(() => pixelsOn(app)).toEqual([0, 0, 43, 255]);
  await app.page.goBack();
  await expect(last).toBeInViewport();

  await app.choose('Export options', /^Convert/);
  const zip = await readZip(
    (await app.download(() => app.page.getByRole('menuitem', { name: 'Everything', exact: true }).click())).bytes,
  );
  expect(zip.size).toBe(301);
  expect([...decodePng(zip.get('icons/299.png')).data]).toEqual([0, 0, 43, 255]);
  expect(Buffer.from(zip.get('icons/names.csv')).toString()).toContain('1,a\r\n2,b');
});

commandTest('rummage convert, and extract --convert', async ({ shell }) => {
  const sprite = sprFile(
    [
      [1, 1, [1]],
      [1, 1, [2]],
    ],
    [],
    palFile([255, 0, 0], [0, 0, 255]),
  );
  shell.write({
    'JELLY.SPR': JELLY['jelly.spr'],
    'jelly.act': JELLY['jelly.act'],
    'two.spr': sprite,
    'dye.pal': palFile([1, 2, 3], [4, 5, 6]),
    'units.txt': 'id\tcost\nh1\t5\n',
    'all.arc': await archiveOf('arc-grim-dawn', { 'key.bmp': RED_AND_MAGENTA }),
  });
  const read = (name: string) => new Uint8Array(readFileSync(shell.path(name)));

  expect(shell.run('convert', 'two.spr', '--out', 'new/sheet.png', '--set', 'palette=dye.pal')).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect([...decodePng(read('new/sheet.png')).data]).toEqual([1, 2, 3, 255, 4, 5, 6, 255]);
  expect(shell.run('convert', 'jelly.act', '--out', 'walk.gif', '--action', '1').status).toBe(0);
  expect(parseGIF(read('walk.gif').buffer).frames).toHaveLength(9);
  expect(shell.run('convert', 'units.txt', '--out', 'units.json').status).toBe(0);
  expect(JSON.parse(Buffer.from(read('units.json')).toString())).toEqual([{ id: 'h1', cost: 5 }]);

  for (const [words, message] of [
    [['units.txt', '--out', 'units.json'], '--overwrite'],
    [['units.json', '--out', 'units.json', '--overwrite'], 'is the input'],
    [['units.txt', '--out', 'units.png'], 'Use .csv or .json'],
    [['units.txt', '--out', 'units.xls'], 'has to be one of'],
  ] as const) {
    expect(shell.run('convert', ...words)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  }

  expect(shell.run('extract', 'all.arc', '--out', 'out', '--convert').status).toBe(0);
  expect([...decodePng(read('out/key.png')).data]).toEqual([255, 0, 0, 255, 255, 0, 255, 255]);
});

test('a large picture is drawn only where it is in sight, and is exported whole', async ({ app }) => {
  const [width, height] = [4100, 1024];
  const indices = Uint8Array.from({ length: width * height }, (_, at) => Number(at % width >= width / 2));
  await app.open({ 'wide.bmp': bmpFile(width, height, 8, indices, [0xff0000, 0x0000ff]) });
  const ends = () =>
    canvasOf(app).evaluate((canvas: HTMLCanvasElement) => [
      canvas.width < 2000,
      ...[0, canvas.width - 1].map((x) => canvas.getContext('2d').getImageData(x, 0, 1, 1).data.join()),
    ]);
  await expect.poll(ends).toEqual([true, '255,0,0,255', '0,0,255,255']);
  const view = app.page.getByRole('group', { name: 'Zoom and pan' });
  for (const key of ['1', ...Array(14).fill('ArrowRight')]) await view.press(key);
  await expect.poll(ends).toEqual([true, '0,0,255,255', '0,0,255,255']);
  const png = decodePng((await app.download(app.button('Export as PNG'))).bytes, { checkCrc: true });
  expect([png.width, png.height, ...png.data.subarray(0, 4), ...png.data.subarray(-4)]).toEqual([
    width,
    height,
    255,
    0,
    0,
    255,
    0,
    0,
    255,
    255,
  ]);
});
