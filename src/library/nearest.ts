/** For the command, which suggests a name for a mistyped one as queries do for keys. */
export { nearestKey } from '../workspace/query/keys';
