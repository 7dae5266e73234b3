import type { ReactElement } from 'react';
import { lazy } from '../controls/lazy';
import { type ArchiveSubject, type Feature, type FileSubject, Rank, type TabProps } from '../feature';

const HexView = lazy(() => import('./HexView'));

export function FileHex({ subject: { stack, file }, focus }: TabProps<FileSubject>): ReactElement {
  return <HexView of={{ stack: stack.id, file: file.ref }} size={file.size} focus={focus} />;
}

function ArchiveHex({ subject: { layer }, focus }: TabProps<ArchiveSubject>): ReactElement {
  return <HexView of={{ layer: layer.id }} size={layer.size} focus={focus} />;
}

export const hex: Feature = {
  fileTabs: [{ id: 'hex', label: 'Hex', rank: ({ file }) => (file.failure ? undefined : Rank.hex), View: FileHex }],
  archiveTabs: [{ id: 'hex', label: 'Hex', rank: () => Rank.hex, View: ArchiveHex }],
  shortcuts: [
    { keys: 'Ctrl+G', label: 'Hex: go to an offset' },
    { keys: 'Ctrl+F', label: 'Hex and text: find' },
  ],
};
