import type { Field } from '../records';

export interface RecordShape {
  fields: Field[];
}
