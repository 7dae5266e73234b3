import type { Feature } from '../feature';

export const scene: Feature = {};
