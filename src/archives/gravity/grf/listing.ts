import type { FormatListing } from '../../../model/format';

export const grfListing: FormatListing = {
  id: 'grf',
  label: 'GRF',
  extensions: ['grf', 'gpf', 'pak'],
  load: async () => (await import('.')).grf,
};
