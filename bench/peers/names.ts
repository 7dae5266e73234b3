/** The programs and libraries of others that the benchmark runs. */
const PEERS = /^`?(grf-extractor|stormjs|mdx-m3-viewer|war3-model|smpq|tar|mogrify)\b/;

/** All else is a baseline: code of our own, or another job of Rummage. */
export const isPeer = (name: string): boolean => PEERS.test(name);

export const labelOf = (name: string): string => (isPeer(name) ? name : `baseline (${name})`);
