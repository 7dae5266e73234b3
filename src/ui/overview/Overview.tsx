import './overview.css';
import type { ReactElement } from 'react';
import type { LayerView, StackView } from '../../library/page/views';
import { formatSize, plural } from '../../model/wording';
import { api } from '../api';
import { Busy, FailureBanner } from '../controls/Notices';
import { isWholeStack, type SetSubject, type TabProps } from '../feature';
import { useCall } from '../hooks/use-call';
import { MapOverview } from './MapOverview';
import { NextSteps } from './NextSteps';
import { Classes, Kinds } from './Tallies';
import { Treemap } from './Treemap';

/** What a stack or a folder holds, where its bytes are, and what can be done with it. */
export default function Overview({ subject }: TabProps<SetSubject>): ReactElement {
  const { stack, of } = subject;
  const folder = 'folder' in of ? of.folder : '';
  const { value, failure, pending } = useCall(api.overview.ofFolder, { stack: stack.id, folder });
  const isWhole = isWholeStack(subject);
  return (
    <div className="overview">
      {pending && <Busy />}
      {failure && <FailureBanner failure={failure} />}
      {isWhole && stack.isMap && <MapOverview subject={subject} />}
      {isWhole && <Identity stack={stack} />}
      {value && (
        <>
          {isWhole && <NextSteps stack={stack} folder={folder} kinds={value.kinds} />}
          {value.parts.length > 0 && <Treemap folder={folder} parts={value.parts} />}
          <div className="overview-tallies">
            <Kinds folder={folder} kinds={value.kinds} />
            {value.classes.length > 0 && <Classes stack={stack.id} folder={folder} classes={value.classes} />}
          </div>
        </>
      )}
    </div>
  );
}

function Identity({ stack: { layers } }: { stack: StackView }): ReactElement {
  const enabled = layers.filter((layer) => layer.enabled);
  const onDisk = `${formatSize(enabled.reduce((sum, { size }) => sum + size, 0))} on disk`;
  const offCount = layers.length - enabled.length;
  const [title, facts] =
    layers.length === 1
      ? [layers[0].name, [layers[0].kind, onDisk, changedOn(layers[0])]]
      : [
          `${plural(enabled.length, 'layer')}, read as one`,
          [...countsByKind(enabled), onDisk, offCount > 0 && `${offCount} more switched off`],
        ];
  return (
    <p className="overview-identity">
      <strong>{title}</strong>
      <span className="muted">{facts.filter(Boolean).join(' · ')}</span>
    </p>
  );
}

const changedOn = ({ modifiedAt }: LayerView): string | undefined =>
  modifiedAt ? `changed ${new Date(modifiedAt).toLocaleDateString('en', { dateStyle: 'medium' })}` : undefined;

function countsByKind(layers: readonly LayerView[]): string[] {
  const kinds = layers.map(({ kind }) => kind);
  return [...new Set(kinds)].map((kind) => `${kinds.filter((other) => other === kind).length} × ${kind}`);
}
