import type { Feature } from '../feature';

export const diff: Feature = {};
