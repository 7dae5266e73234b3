import { parentPort } from 'node:worker_threads';
import { invokeLocally } from '../../workspace/service';
import { serve } from '../threads/protocol';
import { startNodeHost } from './file-system';
import { NODE_TASKS, nodePort } from './threads';

if (parentPort) serve(nodePort(parentPort), invokeLocally(NODE_TASKS, startNodeHost()));
