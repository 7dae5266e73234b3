import type { ReactElement, ReactNode } from 'react';
import type { Fact } from '../../model/archive';
import { factText } from '../../model/fact-text';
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

export function ArchiveInfoTab({ subject: { layer } }: TabProps<ArchiveSubject>): ReactElement {
  const { value = [] } = useCall(api.files.archiveFacts, layer.id);
  return (
    <Facts facts={value}>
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
                <dd>{factText(fact)}</dd>
              </div>
            ),
        )}
      </dl>
      {children}
    </div>
  );
}
