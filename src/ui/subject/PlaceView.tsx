import './subject.css';
import { type ReactElement, type ReactNode } from 'react';
import type { StackView } from '../../library/page/views';
import { api } from '../api';
import { Boundary, Busy, FailureBanner } from '../controls/Notices';
import type { Subject } from '../feature';
import { TOOLS } from '../feature';
import { useCall } from '../hooks/use-call';
import { type Place, targetKey, useStore } from '../state/store';
import { SubjectView } from './SubjectView';

export function PlaceView({ place }: { place: Place }): ReactNode {
  const stack = useStore(({ stacks }) => stacks.find(({ id }) => id === place.stack));
  if (!stack) return null;
  const { at } = place;
  const View = 'tool' in at ? TOOLS.find(({ id }) => id === at.tool)?.View : undefined;
  return (
    <Boundary resetKey={targetKey(at)}>
      {View && 'tool' in at ? (
        <View key={stack.id} stack={stack} params={at.params} />
      ) : (
        <Selection key={stack.id} stack={stack} place={place} />
      )}
    </Boundary>
  );
}

async function describe({ stack, place }: { stack: StackView; place: Place }): Promise<Subject | undefined> {
  const { at } = place;
  if ('file' in at) return { kind: 'file', stack, file: await api.files.details({ stack: stack.id, file: at.file }) };
  if ('folder' in at || 'filter' in at) {
    return { kind: 'set', stack, of: at, totals: await api.tree.totals({ stack: stack.id, of: at }) };
  }
  const layer = 'layer' in at ? stack.layers.find(({ id }) => id === at.layer) : undefined;
  return layer && { kind: 'archive', stack, layer };
}

/** The last selection stays on screen until the next is described, so arrowing through files does not flicker. */
function Selection({ stack, place }: { stack: StackView; place: Place }): ReactElement {
  const { value: subject, input, failure, pending } = useCall(describe, { stack, place });
  return (
    <>
      {pending && <Busy />}
      {failure && !pending && <FailureBanner failure={failure} />}
      {subject && input && <SubjectView subject={subject} place={input.place} />}
    </>
  );
}
