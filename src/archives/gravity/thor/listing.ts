import type { FormatListing } from '../../../model/format';

export const thorListing: FormatListing = {
  id: 'thor',
  label: 'THOR',
  extensions: ['thor'],
  load: async () => (await import('.')).thor,
};
