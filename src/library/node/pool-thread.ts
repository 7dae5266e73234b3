import { parentPort } from 'node:worker_threads';
import { serve } from '../../workers/protocol';
import { invokeLocally } from '../../workspace/service';
import { startNodeHost } from './file-system';
import { NODE_TASKS, nodePort } from './threads';

if (parentPort) serve(nodePort(parentPort), invokeLocally(NODE_TASKS, startNodeHost()));
