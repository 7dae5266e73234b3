import { encode } from 'fast-png';
import type { Bytes } from '../../bytes/arrays';
import type { Bitmap } from '../../model/shapes/picture';

export const toPng = ({ width, height, rgba }: Bitmap): Bytes => encode({ width, height, data: rgba }) as Bytes;
