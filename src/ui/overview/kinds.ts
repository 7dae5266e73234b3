import type { FileKind } from '../../workspace/tree/file-kind';

export const KIND_LABELS: Record<FileKind, string> = {
  picture: 'Pictures',
  animation: 'Animations',
  scene: 'Models and maps',
  sound: 'Sounds',
  record: 'Records',
  table: 'Tables',
  text: 'Text',
  structure: 'Structured data',
  archive: 'Archives',
  unknown: 'Other',
};
