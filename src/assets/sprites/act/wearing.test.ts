import { expect, test } from 'vitest';
import { viewOf } from '../../../bytes/arrays';
import { actFile, palFile, sprFile } from '../../../testing/asset-files';
import { decodeAs, rowsOfPixels } from '../../../testing/assets';
import { boxAround, composeFrame } from '../../../workspace/convert/compose';

/** A player's 104 clips, each of one pixel at the origin, with the anchor of the first clip `down` below it. */
function part(path: string, red: number, down: number) {
  const act = actFile(Array(104).fill([[{}]]));
  const anchorY = 16 + 4 + 32 + 4 + 44 + 4 + 4 + 8;
  viewOf(act).setInt32(anchorY, down, true);
  return {
    [`data/sprite/${path}.act`]: act,
    [`data/sprite/${path}.spr`]: sprFile([[1, 1, [1]]], [], palFile([red, 0, 0])),
  };
}

const [HAT, BODY, HEAD] = ['악세사리/남/남_hat', '인간족/몸통/남/novice_남', '인간족/머리통/남/2_남'];
const siblings = {
  ...part(HAT, 3, 1),
  ...part(BODY, 1, -1),
  ...part(HEAD, 2, 0),
  ...part('인간족/머리통/남/10_남', 9, 0),
  ...part('인간족/몸통/여/novice_여', 9, 0),
};
const decode = (name: string, settings = {}) => {
  const path = `data/sprite/${name}.act`;
  return decodeAs('animation', siblings[path], { path, siblings, settings });
};

test('a headgear is offered the bodies and heads of its sex, and a body is not', async () => {
  const { settings } = await decode(HAT);
  expect(settings.map(({ choices }) => choices.map(({ label }) => label))).toEqual([
    ['None', 'novice_남'],
    ['None', '2_남', '10_남'],
  ]);
  expect((await decode(BODY)).settings).toEqual([]);
});

test('on a body, head and headgear are moved to its anchor', async () => {
  const { images, actions } = (await decode(HAT, { body: `data/sprite/${BODY}.act` })).shape;
  const [frame] = actions[0].clips[0].frames;
  expect(rowsOfPixels(composeFrame(images, frame, boxAround(images, [frame])))).toEqual([
    '030000ff',
    '020000ff',
    '010000ff',
  ]);
});
