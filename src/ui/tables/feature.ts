import type { Feature } from '../feature';

export const tables: Feature = {};
