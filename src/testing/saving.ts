import type { Bytes } from '../bytes/arrays';
import { writeToMemory } from '../bytes/target';
import { UNWATCHED } from '../model/job';
import { saverOf } from '../workspace/edits/naming';
import { BLOB_HOST } from '../workspace/host';
import type { SaveContents } from '../workspace/save/contents';
import { prepareSave } from '../workspace/save/save';
import type { Layer } from '../workspace/stack/layer';

/** Saves as the fronts do, check included, under the name and in the kind of `model`. */
export async function saveLike(model: Layer, contents: SaveContents, variety?: string): Promise<Bytes> {
  const choices = {
    name: model.name,
    variety: variety ?? (await (await saverOf(model)).varietyOf(model.original, model.name)),
    encrypt: false,
  };
  return writeChecked(await prepareSave(contents, choices, BLOB_HOST, UNWATCHED));
}

export async function writeChecked(save: Awaited<ReturnType<typeof prepareSave>>): Promise<Bytes> {
  const bytes = await writeToMemory((target) =>
    save.write(
      ({ bytes, offset }) => (offset === undefined ? target.append(bytes) : target.overwrite(offset, bytes)),
      UNWATCHED,
    ),
  );
  await save.check(new Blob([bytes]), UNWATCHED);
  return bytes;
}
