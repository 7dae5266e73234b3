import type { ShapeAddress } from '../../library/page/files';
import { withoutExtension } from '../../model/paths';
import { asSentence } from '../../model/wording';
import type { ShapeConversion } from '../../workspace/convert/convert-file';
import { api } from '../api';
import type { FileSubject } from '../feature';
import { downloadBytes } from '../save/download';
import { runJob } from '../state/jobs';
import { notify } from '../state/messages';

/** Saves the shape that a viewer shows under its file's name. `part` tells which part of the file it is. */
export function saveAs({ file }: FileSubject, address: ShapeAddress, conversion: ShapeConversion, part = ''): void {
  const name = `${`${withoutExtension(file.path)} ${part}`.trimEnd()}.${conversion.format}`;
  void runJob('Converting', async (options) => {
    const { bytes, warnings } = await api.media.convert({ ...address, conversion }, options);
    downloadBytes(name, bytes);
    for (const warning of warnings) notify(asSentence(warning));
  });
}
