import type { Finding } from './types/results';

export { countErrors, findingAsLine, lossesOf, printable } from '../workspace/findings';

/** Findings without what only the page can follow. */
export const plainFindings = (findings: readonly Finding[]): Finding[] =>
  findings.map(({ severity, origin, path, message }) => ({
    severity,
    origin,
    ...(path !== undefined && { path }),
    message,
  }));
