export { useSize } from '../hooks/use-size';
