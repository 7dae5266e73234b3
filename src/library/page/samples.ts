import { makeSample, type SampleId } from '../../../samples';
import type { Input } from '../../workspace/stack/layer';

export const make = (id: SampleId): Promise<Input[]> => makeSample(id);
