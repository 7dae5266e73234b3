import type { FormatListing } from '../../../model/format';

export const arzListing: FormatListing = {
  id: 'arz',
  label: 'ARZ',
  extensions: ['arz'],
  load: async () => (await import('.')).arz,
};
