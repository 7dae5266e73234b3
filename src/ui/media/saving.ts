import { withoutExtension } from '../../model/paths';
import { asSentence } from '../../model/wording';
import type { Encoding } from '../../workspace/convert/tasks';
import { api } from '../api';
import type { FileSubject } from '../feature';
import { downloadBytes } from '../save/download';
import { runJob } from '../state/jobs';
import { notify } from '../state/messages';

/** Saves a shape under its file's name. `part` tells which part of the file it is. */
export function saveAs({ file }: FileSubject, encoding: Encoding, part = ''): void {
  const name = `${`${withoutExtension(file.path)} ${part}`.trimEnd()}.${encoding.format}`;
  void runJob('Converting', async (options) => {
    const { bytes, warnings } = await api.media.encode(encoding, options);
    downloadBytes(name, bytes);
    for (const warning of warnings) notify(asSentence(warning));
  });
}
