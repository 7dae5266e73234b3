import { formatSize, plural } from '../../model/wording';
import { api } from '../api';
import { type ArchiveFile, archiveDownload, archiveInFolder } from '../save/archive-file';
import { pickFolder } from '../save/folder-writer';
import { explainWriteError } from '../save/sink';
import { type JobOptions, runJob } from '../state/jobs';
import { ask, dismiss, notify, showError, showFailure } from '../state/messages';

export type SaveRequest = Parameters<typeof api.saving.prepare>[0];

export async function saveArchive(request: SaveRequest, intoFolder: boolean): Promise<void> {
  await runJob('Saving', async (options) => {
    const folder = intoFolder ? await pickFolder() : undefined;
    const { id, entryCount, notes, holdsEdits } = await api.saving.prepare(request, options);
    try {
      const file = folder ? await archiveInFolder(folder, request.name) : archiveDownload(request.name);
      const size = await writeAndCheck(id, file, options);
      const facts = `${file.name}: ${plural(entryCount, 'entry', 'entries')}, ${formatSize(size)}, read back and checked`;
      for (const note of notes) showFailure(`${file.name}: ${note}.`);
      if (folder) {
        notify(`Saved ${facts}`);
        await api.saving.confirm(id);
      } else announceDownload(facts, holdsEdits ? id : undefined);
    } finally {
      await api.saving.release(id);
    }
  });
}

/** A page cannot see whether a download was blocked or cancelled, so only the user can say that the edits are safe. */
function announceDownload(facts: string, saveWithEdits: number | undefined): void {
  if (saveWithEdits === undefined) return notify(`Downloading ${facts}`);
  const text = `Downloading ${facts}. The edits stay kept in this browser until you say that the file arrived.`;
  const run = (): void => {
    dismiss((message) => message.text === text);
    api.saving.confirm(saveWithEdits).catch(showError);
  };
  ask(text, { label: 'It arrived', run });
}

async function writeAndCheck(id: number, file: ArchiveFile, options: JobOptions): Promise<number> {
  const explain = (error: unknown): never => {
    throw explainWriteError(file.name, error);
  };
  try {
    await api.saving.write(id, { ...options, onPiece: (stretch) => file.write(stretch).catch(explain) });
    const written = await file.finish().catch(explain);
    await api.saving.check({ id, written }, options);
    file.deliver(written);
    return written.size;
  } catch (error) {
    await file.discard();
    throw error;
  }
}
