import type { FormatListing } from '../../model/format';

export const arzListing: FormatListing = {
  id: 'arz',
  label: 'ARZ',
  extensions: ['arz'],

  // The signature is only two small numbers, so the tables' places count as much.
  load: async () => (await import('.')).arz,
};
