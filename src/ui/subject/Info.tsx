import type { ReactElement, ReactNode } from 'react';
import { hexNumber } from '../../bytes/arrays';
import type { Fact } from '../../model/archive';
import { formatCount, formatSize, plural } from '../../model/wording';
import { api } from '../api';
import { Choice, CODE_PAGE_CHOICES } from '../controls/Fields';
import { FailureBanner } from '../controls/Notices';
import type { ArchiveSubject, FileSubject, TabProps } from '../feature';
import { useCall } from '../hooks/use-call';
import { change } from '../state/stacks';

export function FileInfo({ subject: { stack, file } }: TabProps<FileSubject>): ReactElement {
  const { value = [], failure } = useCall(api.files.facts, { stack: stack.id, file: file.ref });
  const { size, storedSize } = file;
  return (
    <>
      {failure && !file.failure && <FailureBanner failure={failure} />}
      <Facts
        facts={[
          { label: 'Path', text: file.path },
          { label: 'Archive', text: file.origin },
          { label: 'Entry number', text: `${file.ref.entry}` },
          file.type !== undefined && { label: 'Recognised as', text: file.type },
          size >= 0 && { label: 'Size', number: size, unit: 'bytes' },
          { label: 'Stored size', number: storedSize, unit: 'bytes' },
          size > 0 && { label: 'Stored as share of size', text: `${Math.round((storedSize / size) * 100)}%` },
          ...value,
        ]}
      />
    </>
  );
}

export function ArchiveInfo({ subject: { layer } }: TabProps<ArchiveSubject>): ReactElement {
  const { value = [] } = useCall(api.files.archiveFacts, layer.id);
  const own: Fact[] = [
    { label: 'File', text: layer.location },
    { label: 'Format', text: layer.kind },
    { label: 'Size', number: layer.size, unit: 'bytes' },
    { label: 'Entries', number: layer.entryCount, unit: 'count' },
  ];
  return (
    <Facts facts={[...own, ...value.filter(({ label }) => !own.some((fact) => fact.label === label))]}>
      <Choice
        label="Read names and text as"
        value={layer.chosenCodePage ?? layer.ownCodePage}
        choices={CODE_PAGE_CHOICES}
        onChange={(codePage) => change(api.stacks.setCodePage({ layers: [layer.id], codePage, withText: true }))}
      />
    </Facts>
  );
}

function Facts({ facts, children }: { facts: (Fact | false)[]; children?: ReactNode }): ReactElement {
  return (
    <div className="facts" tabIndex={0}>
      <dl>
        {facts.map(
          (fact, index) =>
            fact && (
              <div key={index}>
                <dt>{fact.label}</dt>
                <dd>{textOf(fact)}</dd>
              </div>
            ),
        )}
      </dl>
      {children}
    </div>
  );
}

function textOf(fact: Fact): string {
  if ('text' in fact) return fact.text;
  const { number } = fact;
  switch (fact.unit) {
    case 'bytes':
      return number < 1000 ? plural(number, 'byte') : `${formatSize(number)} (${plural(number, 'byte')})`;
    case 'offset':
      return `${hexNumber(number, 8)} (${formatCount(number)})`;
    case 'count':
      return formatCount(number);
    case 'unix-ms':
      return new Date(number).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'long' });
  }
}
