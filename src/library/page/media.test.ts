import { decode as decodePng } from 'fast-png';
import { afterEach, expect, test, vi } from 'vitest';
import { sampleModel } from '../../../samples/granny/model';
import { gr2 } from '../../assets/models/gr2';
import { UNWATCHED } from '../../model/job';
import { madeMap, rowBitmap } from '../../testing/scenes';
import { archiveOf, drop } from '../../testing/workspace';
import { toGif } from '../../workspace/convert/gif';
import * as files from './files';
import * as media from './media';

const CALL = { ...UNWATCHED, emit: async () => {} };

async function opened(path: string) {
  const film = toGif([rowBitmap(0xff0000ff), rowBitmap(0x0000ffff)], [100, 100]);
  const archive = await archiveOf('grf-200', { 'film.gif': film, 'banner.gr2': sampleModel(), 'note.txt': 'Hello' });
  const { workspace, stack } = await drop({ 'a.grf': archive });
  const file = media.fileAt({ stack: stack.id, path }, CALL, workspace)!;
  return { workspace, address: { stack: stack.id, file, settings: {} } };
}

afterEach(() => void vi.restoreAllMocks());

test('one frame of a picture is saved by its address', async () => {
  const { workspace, address } = await opened('film.gif');
  const save = (frame: number) =>
    media.convert({ ...address, conversion: { kind: 'picture', format: 'png', frame } }, CALL, workspace);
  expect([...decodePng((await save(1)).bytes).data]).toEqual([0, 0, 255, 255]);
  await expect(save(2)).rejects.toThrow('the picture has no frame 2');
});

test('a model is in the gallery, with a thumbnail', async () => {
  const { workspace, address } = await opened('banner.gr2');
  const { stack, file } = address;
  const { rows } = await media.gallery(
    { stack, of: { folder: '' }, allFiles: false, start: 0, count: 9 },
    CALL,
    workspace,
  );
  expect(rows.map(({ path }) => path)).toEqual(['banner.gr2', 'film.gif']);
  const [{ bitmap }] = await media.thumbnails({ stack, files: [file] }, CALL, workspace);
  expect(Math.max(bitmap!.width, bitmap!.height)).toBe(100);
});

test('the part of a scene that a decoder shows early reaches the viewer before the whole', async () => {
  const [ground, whole] = [madeMap(0), madeMap(2)];
  vi.spyOn(gr2.decoders as Required<typeof gr2.decoders>, 'scene').mockImplementation(async (_, { showEarly }) => {
    await showEarly?.(ground);
    return { shape: whole };
  });
  const { workspace, address } = await opened('banner.gr2');
  const arrived: unknown[] = [];
  const emit = async (piece: unknown) => void arrived.push(piece);
  arrived.push(await files.decode({ ...address, kind: 'scene' }, { ...UNWATCHED, emit }, workspace));
  expect(arrived).toEqual([{ shape: ground }, { shape: whole }]);
});
