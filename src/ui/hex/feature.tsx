import type { ReactElement } from 'react';
import { lazy } from '../controls/lazy';
import { type ArchiveSubject, type Feature, type FileSubject, Rank, type TabProps } from '../feature';

const HexView = lazy(() => import('./HexView'));

export function FileHex({ subject: { stack, file }, focus }: TabProps<FileSubject>): ReactElement {
  const address = { stack: stack.id, file: file.ref };
  if (!file.failure) {
    return (
      <>
        {file.purpose && (
          <p className="banner muted">{`${file.type}: ${file.purpose}. Rummage has no viewer for it.`}</p>
        )}
        <HexView of={address} size={file.size} focus={focus} />
      </>
    );
  }
  return (
    <>
      <p className="banner muted">These are the entry's bytes as the archive stores them, before unpacking.</p>
      <HexView of={{ ...address, stored: true }} size={file.stored?.length ?? 0} />
    </>
  );
}

function ArchiveHex({ subject: { layer }, focus }: TabProps<ArchiveSubject>): ReactElement {
  return <HexView of={{ layer: layer.id }} size={layer.size} focus={focus} />;
}

export const hex: Feature = {
  fileTabs: [
    {
      id: 'hex',
      label: 'Hex',
      rank: ({ file }) => (!file.failure || (file.stored && file.failure.kind !== 'unreadable') ? Rank.hex : undefined),
      View: FileHex,
    },
  ],
  archiveTabs: [{ id: 'hex', label: 'Hex', rank: () => Rank.hex, View: ArchiveHex }],
  shortcuts: [
    { keys: 'Ctrl+G', label: 'Hex: go to an offset' },
    { keys: 'Ctrl+F', label: 'Hex and text: find' },
  ],
};
