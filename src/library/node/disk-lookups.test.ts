import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { rootedReference } from '../../assets/common/rooted-reference';
import { filesNear, lookupsOnDisk, withSlashes } from './disk-lookups';

test('a model on disk finds its animations, and a texture that is named in another case from a folder above', async () => {
  const top = mkdtempSync(join(tmpdir(), 'rummage-'));
  onTestFinished(() => rmSync(top, { recursive: true }));
  const [mesh, animation, texture] = ['units/dog/a.msh', 'units/dog/anm/b.anm', 'textures/fur/c.tex'].map((path) => {
    mkdirSync(dirname(join(top, path)), { recursive: true });
    writeFileSync(join(top, path), '');
    return withSlashes(join(top, path));
  });
  expect([filesNear(mesh), filesNear(animation)]).toEqual([
    [mesh, animation],
    [animation, mesh],
  ]);
  const found = await lookupsOnDisk(filesNear(mesh)).resolve(
    rootedReference(['Textures\\FUR\\C.tex'], 'texture', mesh),
    mesh,
    [],
  );
  expect(found?.toLowerCase()).toBe(texture.toLowerCase());
});
