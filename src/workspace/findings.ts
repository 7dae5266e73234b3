import { Mark } from '../model/entries';
import type { Outcome } from './bulk/batch';
import type { Catalog, FileRef } from './stack/catalog';
import type { Input, Layer } from './stack/layer';

/** The file in an export that lists its findings. */
export const REPORT_NAME = 'rummage-report.txt';

/** Something that a bulk job has to tell about an entry or, without `ref`, about an archive. */
export interface Finding {
  severity: 'error' | 'warning' | 'note';
  /** The archive's name. */
  origin: string;
  ref?: FileRef;
  /** The layer that a finding about an archive concerns. */
  layer?: number;
  /** The file, where it is an archive that did not open. */
  unopened?: Input;
  path?: string;
  message: string;
}

export function findingAbout(catalog: Catalog, file: number, severity: Finding['severity'], message: string): Finding {
  return { severity, origin: catalog.layerOf(file).label, ref: catalog.refOf(file), path: catalog.path(file), message };
}

export const findingAboutLayer = ({ id, label }: Layer, severity: Finding['severity'], message: string): Finding => ({
  severity,
  origin: label,
  layer: id,
  message,
});

/** An error for each archive that did not open or has lost part of its directory. A job over all files has not seen those entries. */
export const lossesOf = ({ layers, unopened }: Catalog): Finding[] => [
  ...unopened.map(
    ({ input, failure }): Finding => ({
      severity: 'error',
      origin: input.path,
      unopened: input,
      message: failure.message,
    }),
  ),
  ...layers.flatMap((layer) => (layer.archive.loss ? findingAboutLayer(layer, 'error', layer.archive.loss) : [])),
];

/** An entry's failure and warnings. A decoy is not meant to be readable, so its failure is no error. */
export function findingsOf(catalog: Catalog, file: number, { failure, warnings = [] }: Outcome<unknown>): Finding[] {
  const findings = warnings.map((warning) => findingAbout(catalog, file, 'warning', warning));
  if (!failure) return findings;
  const isDecoy = (catalog.marks(file) & Mark.decoy) !== 0;
  const message = isDecoy ? `a decoy that the game never reads: ${failure.message}` : failure.message;
  return [findingAbout(catalog, file, isDecoy ? 'note' : 'error', message), ...findings];
}

export const countErrors = (findings: readonly Finding[]): number =>
  findings.filter(({ severity }) => severity === 'error').length;

const SEVERITIES = ['error', 'warning', 'note'];

export const worstFirst = (findings: readonly Finding[]): Finding[] =>
  findings.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));

/** Control characters made visible, so that a name can neither start a new line nor steer a terminal. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (control) => `\\x${control.charCodeAt(0).toString(16).padStart(2, '0')}`);

export const findingAsLine = ({ severity, origin, path, message }: Finding): string =>
  printable([severity, origin, ...(path === undefined ? [] : [path]), message].join(': '));
