import { Archive, Layers } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Mark } from '../../model/entries';
import { Button } from '../controls/Button';
import { FailureBanner, WarningBanners } from '../controls/Notices';
import type { FileSubject } from '../feature';
import { openNestedArchive } from '../opening/opening';
import { pickAndOpen } from '../opening/picking';
import { askToUnlock } from '../opening/SecretDialog';
import { goTo, goToFile } from '../state/navigation';
import { targetKey } from '../state/store';

function StoredBytesLink({ file: { ref, stored } }: Pick<FileSubject, 'file'>): ReactNode {
  return (
    stored?.offset !== undefined && (
      <Button look="outlined" onClick={() => goTo({ layer: ref.layer }, { tab: 'hex', focus: stored })}>
        Show in the archive
      </Button>
    )
  );
}

/** What holds for a file in whichever tab. */
export function FileBanners({ subject: { stack, file } }: { subject: FileSubject }): ReactElement {
  const { failure, incomplete, archiveType, copies } = file;
  const subject = `${file.origin}: ${file.path}`;
  const warnings = [...file.warnings];
  if (file.marks & Mark.deletion) warnings.push('this entry deletes its path from the layers below');
  if (file.marks & Mark.removed) warnings.push('this entry has been deleted. Undo brings it back');
  if (file.marks & Mark.decoy) warnings.push('this entry is a decoy: the game never reads it');
  return (
    <>
      {copies.length > 1 && (
        <div className="banner copies">
          <Layers aria-hidden />
          Copies
          {copies.map(({ ref, origin }, index) => (
            <Button
              key={targetKey({ file: ref })}
              look="outlined"
              aria-pressed={targetKey({ file: ref }) === targetKey({ file: file.ref })}
              onClick={() => goToFile(ref)}
            >
              {origin} <span className="muted">{index === 0 ? 'wins' : 'shadowed'}</span>
            </Button>
          ))}
        </div>
      )}
      {failure && (
        <FailureBanner failure={failure} subject={subject}>
          {failure.kind === 'locked' && !(file.marks & Mark.nameless) && (
            <Button look="outlined" onClick={() => askToUnlock(stack.id)}>
              Unlock…
            </Button>
          )}
          {failure.kind === 'unreadable' ? (
            <Button look="outlined" onClick={() => pickAndOpen()}>
              Open the archive…
            </Button>
          ) : (
            <StoredBytesLink file={file} />
          )}
        </FailureBanner>
      )}
      {incomplete && (
        <FailureBanner
          failure={{
            kind: 'damaged',
            message: `${incomplete}. What you see and download is incomplete, or wrong near the damage`,
          }}
          subject={subject}
        >
          <StoredBytesLink file={file} />
        </FailureBanner>
      )}
      <WarningBanners warnings={warnings} />
      {archiveType && (
        <div className="banner">
          <Archive aria-hidden />
          <p>This file is an archive itself ({archiveType}).</p>
          <Button look="primary" onClick={() => openNestedArchive({ stack: stack.id, file: file.ref })}>
            Look inside
          </Button>
        </div>
      )}
    </>
  );
}
