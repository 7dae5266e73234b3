import { serve } from '../library/threads/protocol';
import { invokeLocally } from '../workspace/service';
import * as file from './scratch-writer';
import { parentPort } from './web-threads';

const SCRATCH = { file: async () => file };
export type ScratchService = typeof SCRATCH;

serve(parentPort(), invokeLocally(SCRATCH, {}));
