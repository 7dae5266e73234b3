import type { FormatListing } from '../../../model/format';

export const rgzListing: FormatListing = {
  id: 'rgz',
  label: 'RGZ',
  extensions: ['rgz'],
  load: async () => (await import('.')).rgz,
};
