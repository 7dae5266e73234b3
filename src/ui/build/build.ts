import type { PlanView } from '../../library/page/mods';
import { baseName } from '../../model/paths';
import { formatSize, plural } from '../../model/wording';
import { api } from '../api';
import { announce, writeAndCheck } from '../edits/save-archive';
import { type ArchiveFile, archiveDownload } from '../save/archive-file';
import { downloadSink } from '../save/download';
import { writeAt } from '../save/placed-files';
import { fill } from '../save/sink';
import { runJob } from '../state/jobs';
import { showNote } from '../state/messages';

/** A build of one archive that needs no folder around it is downloaded as it is. */
export const downloadNameOf = ({ name, parts }: PlanView): string =>
  parts.length === 1 && !parts[0].place.includes('/') ? parts[0].place : `${name}.zip`;

/** Writes and checks every archive before it hands over any. Without `folder`, they are downloaded. */
export async function buildMod(stack: number, plan: PlanView, folder?: FileSystemDirectoryHandle): Promise<void> {
  await runJob('Building', async (options) => {
    const ids: number[] = [];
    const built: { place: string; file: ArchiveFile; written: Blob }[] = [];
    const notes: string[] = [];
    const name = downloadNameOf(plan);
    let isHandedOver = false;
    try {
      for (const { layer, entry, place, variety } of plan.parts) {
        const request = { stack, scope: { layer, looseEntry: entry }, name: baseName(place), variety, encrypt: false };
        const save = await api.saving.prepare(request, options);
        ids.push(save.id);
        notes.push(...save.notes.map((note) => `${place}: ${note}.`));
        const file = archiveDownload(request.name);
        built.push({ place, file, written: await writeAndCheck(save.id, file, options) });
      }
      if (folder) for (const { place, written } of built) await writeAt(folder, place, written, options.signal);
      else if (name === built[0].place) {
        built[0].file.deliver(built[0].written);
        isHandedOver = true;
      } else {
        const files = built.map(({ place, written }) => ({ place, written }));
        await fill(name, downloadSink(name), (onPiece) => api.mods.zip(files, { ...options, onPiece }));
      }
      for (const note of notes) showNote(note);
      const size = formatSize(built.reduce((sum, { written }) => sum + written.size, 0));
      const what = folder ? `${plan.name} into ${folder.name || 'the folder'}` : name;
      await announce(
        `${what}: ${plural(built.length, 'file')}, ${size}, read back and checked`,
        ids,
        folder !== undefined,
      );
    } finally {
      if (!isHandedOver) for (const { file } of built) await file.discard();
      for (const id of ids) await api.saving.release(id);
    }
  });
}
