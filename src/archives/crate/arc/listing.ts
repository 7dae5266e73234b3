import type { FormatListing } from '../../../model/format';

export const arcListing: FormatListing = {
  id: 'arc',
  label: 'ARC',
  extensions: ['arc'],
  load: async () => (await import('.')).arc,
};
