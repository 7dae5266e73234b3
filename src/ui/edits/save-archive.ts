import { formatSize, plural } from '../../model/wording';
import { api } from '../api';
import { type ArchiveFile, archiveDownload, archiveInFolder } from '../save/archive-file';
import { pickFolder } from '../save/folder-writer';
import { explainWriteError } from '../save/sink';
import { type JobOptions, runJob } from '../state/jobs';
import { ask, dismiss, notify, showError, showNote } from '../state/messages';
import { applyChange } from '../state/stacks';

export type SaveCall = Parameters<typeof api.saving.prepare>[0];

export async function saveArchive(request: SaveCall, intoFolder: boolean): Promise<void> {
  await runJob('Saving', async (options) => {
    const folder = intoFolder ? await pickFolder() : undefined;
    const { id, entryCount, notes, holdsEdits } = await api.saving.prepare(request, options);
    try {
      const file = folder ? await archiveInFolder(folder, request.name) : archiveDownload(request.name);
      const written = await writeAndCheck(id, file, options);
      file.deliver(written);
      const facts = `${file.name}: ${plural(entryCount, 'entry', 'entries')}, ${formatSize(written.size)}, read back and checked`;
      for (const note of notes) showNote(`${file.name}: ${note}.`);
      await announce(facts, holdsEdits ? [id] : [], folder !== undefined);
    } finally {
      await api.saving.release(id);
    }
  });
}

/**
 * Clears the marks of the edits that `saves` hold, and tells the user.
 * A page cannot see whether a download was blocked or cancelled, so only the user can say that the edits are safe.
 */
export async function announce(facts: string, saves: number[], isOnDisk: boolean): Promise<void> {
  const confirm = async (): Promise<void> => {
    for (const id of saves) await api.saving.confirm(id);
  };
  if (saves.length > 0) await applyChange(await api.saving.delivered(saves));
  if (isOnDisk) return confirm().then(() => notify(`Saved ${facts}`));
  if (saves.length === 0) return notify(`Downloading ${facts}`);
  const text = `Downloading ${facts}. The edits stay kept in this browser until you say that the file arrived.`;
  const run = (): void => {
    dismiss((message) => message.text === text);
    confirm().catch(showError);
  };
  ask(text, { label: 'It arrived', run });
}

export async function writeAndCheck(id: number, file: ArchiveFile, options: JobOptions): Promise<Blob> {
  const explain = (error: unknown): never => {
    throw explainWriteError(file.name, error);
  };
  try {
    await api.saving.write(id, { ...options, onPiece: (stretch) => file.write(stretch).catch(explain) });
    const written = await file.finish().catch(explain);
    await api.saving.check({ id, written }, options);
    return written;
  } catch (error) {
    await file.discard();
    throw error;
  }
}
