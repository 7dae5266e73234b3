import { create } from 'zustand';
import type { ScopeWithNeeds } from '../../library/links';
import type { StackView } from '../../library/page/views';
import { baseName, SPELLINGS, type Spelling, withoutExtension } from '../../model/paths';
import { formatSize, plural } from '../../model/wording';
import type { ExportResult } from '../../workspace/export/export-files';
import type { ExportOptions } from '../../workspace/export/plan';
import { countErrors, type Finding } from '../../workspace/findings';
import type { Scope } from '../../workspace/tree/scope';
import { api } from '../api';
import { runJob } from '../state/jobs';
import { notify, showFailure } from '../state/messages';
import { navigate } from '../state/navigation';

/** How each stack's exports spell Korean names. */
export const useSpellings = create<Record<number, Spelling | undefined>>(() => ({}));

/** `name` is that of the ZIP or the folder. By default it follows from the scope. */
type ExportChoices = Pick<ExportOptions, 'convert' | 'spelling'> & { name?: string };

export interface ExportReport {
  summary: string;
  findings: Finding[];
}

/** The last one of each stack. */
export const useExportReports = create<Record<number, ExportReport | undefined>>(() => ({}));

export const EVERYTHING: Scope = { folder: '' };

function nameFor({ layers, label }: StackView, scope: ScopeWithNeeds): string {
  const stackName = layers.length === 1 ? withoutExtension(layers[0].name) : label;
  if ('folder' in scope) return baseName(scope.folder.slice(0, -1)) || stackName;
  return `${stackName} ${'filter' in scope ? 'matches' : 'selection'}`;
}

/** Asked before the user chooses a place for the export. */
async function matchesNothing({ id }: StackView, scope: ScopeWithNeeds): Promise<boolean> {
  if (!('filter' in scope) || (await api.tree.totals({ stack: id, of: scope })).fileCount > 0) return false;
  notify('No file matches the filter, so there is nothing to export');
  return true;
}

export const hasKoreanNames = ({ layers }: StackView): boolean =>
  layers.some(({ ownCodePage }) => ownCodePage === SPELLINGS.korean);

export const WESTERN_HINT = '¸ó½ºÅÍ: a client on non-Korean Windows finds only this garbled form';

export async function exportAsZip(stack: StackView, scope: ScopeWithNeeds, choices: ExportChoices = {}): Promise<void> {
  const name = `${choices.name ?? nameFor(stack, scope)}.zip`;
  const request = {
    stack: stack.id,
    scope,
    convert: choices.convert,
    spelling: choices.spelling ?? useSpellings.getState()[stack.id],
  };
  await runJob('Exporting', async (options) => {
    if (await matchesNothing(stack, scope)) return;
    const [{ pickSink }, { fill }] = await Promise.all([import('../save/pick-sink'), import('../save/sink')]);
    const sink = await pickSink(name);
    reportExport(stack, await fill(name, sink, (onPiece) => api.jobs.exportZip(request, { ...options, onPiece })), '');
  });
}

export async function exportToFolder(
  stack: StackView,
  scope: ScopeWithNeeds,
  choices: ExportChoices = {},
): Promise<void> {
  const request = {
    stack: stack.id,
    scope,
    convert: choices.convert,
    spelling: choices.spelling ?? useSpellings.getState()[stack.id],
  };
  await runJob('Exporting', async (options) => {
    if (await matchesNothing(stack, scope)) return;
    const { FolderWriter } = await import('../save/folder-writer');
    const folder = await FolderWriter.pick(choices.name ?? nameFor(stack, scope));
    if (!folder) return;
    const result = await api.jobs.exportFolder(request, { ...options, onPiece: (step) => folder.take(step) });
    reportExport(stack, result, ` to ${folder.name}`);
  });
}

export function reportExport({ id }: StackView, { written, bytes, findings }: ExportResult, where: string): void {
  const summary = `Exported ${plural(written, 'file')} (${formatSize(bytes)})${where}`;
  if (findings.length === 0) return notify(summary);
  useExportReports.setState({ [id]: { summary, findings } });
  navigate({ stack: id, at: { tool: 'export-report' } });
  const errors = countErrors(findings);
  if (errors > 0) showFailure(`${summary}, but ${plural(errors, 'entry', 'entries')} could not be exported.`);
}
