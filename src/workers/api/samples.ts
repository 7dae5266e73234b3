import { makeSample, type SampleId } from '../../workspace/samples';
import type { Input } from '../../workspace/stack/layer';

export const make = (id: SampleId): Promise<Input[]> => makeSample(id);
