import type { Feature } from '../feature';

export const search: Feature = {};
