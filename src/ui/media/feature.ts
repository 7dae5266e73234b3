import type { Feature } from '../feature';

export const media: Feature = {};
