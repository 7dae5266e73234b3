import type { Feature } from '../feature';

export const records: Feature = {};
