import { type KeyboardEvent, type ReactElement, type ReactNode, use, useId } from 'react';
import { Boundary, WarningBanners } from '../controls/Notices';
import type { Subject, Tab } from '../feature';
import { FEATURES } from '../feature';
import { PaneContext, useShortcut } from '../hooks/use-shortcut';
import { navigate, stateKeyOf } from '../state/navigation';
import { type Place, useStore } from '../state/store';
import { FileBanners } from './FileBanners';
import { LossBanner } from './LossBanner';
import { SubjectHead } from './SubjectHead';
import { SHAPE_TABS } from './shape-tabs';

/** Each further damaged archive is marked in the list of layers. */
const MAX_LOSS_BANNERS = 2;

export function SubjectView({ subject, place }: { subject: Subject; place: Place }): ReactElement {
  const all = <S extends Subject>(tabsOf: (feature: (typeof FEATURES)[number]) => Tab<S>[] | undefined): Tab<S>[] =>
    FEATURES.flatMap((feature) => tabsOf(feature) ?? []);
  return (
    <>
      <SubjectHead subject={subject} />
      {subject.kind === 'file' && (
        <Tabs tabs={[...SHAPE_TABS, ...all(({ fileTabs }) => fileTabs)]} subject={subject} place={place}>
          <FileBanners subject={subject} />
        </Tabs>
      )}
      {subject.kind === 'set' && (
        <Tabs tabs={all(({ setTabs }) => setTabs)} subject={subject} place={place}>
          {subject.stack.layers
            .filter(({ enabled, loss }) => enabled && loss)
            .slice(0, MAX_LOSS_BANNERS)
            .map((layer) => (
              <LossBanner key={layer.id} layer={layer} />
            ))}
        </Tabs>
      )}
      {subject.kind === 'archive' && (
        <Tabs tabs={all(({ archiveTabs }) => archiveTabs)} subject={subject} place={place}>
          <LossBanner layer={subject.layer} />
          <WarningBanners warnings={subject.layer.warnings} />
        </Tabs>
      )}
    </>
  );
}

function Tabs<S extends Subject>(props: {
  tabs: Tab<S>[];
  subject: S;
  place: Place;
  children?: ReactNode;
}): ReactElement {
  const { subject, place } = props;
  const id = useId();
  const choiceKey = `${use(PaneContext).side} ${subject.kind}`;
  const chosen = useStore((state) => state.chosenTabs[choiceKey]);
  const tabs = props.tabs
    .flatMap((tab) => {
      const rank = tab.rank(subject);
      return rank === undefined ? [] : [{ ...tab, rank }];
    })
    .sort((a, b) => a.rank - b.rank);
  const index = Math.max(
    0,
    tabs.findIndex((tab) => tab.id === (place.tab ?? chosen)),
  );
  const { View, id: shown } = tabs[index];

  const choose = (wanted: number): void => {
    const at = (wanted + tabs.length) % tabs.length;
    // Choosing the first tab clears the choice, so that each file opens in its own first tab.
    useStore.setState(({ chosenTabs }) => ({
      chosenTabs: { ...chosenTabs, [choiceKey]: at > 0 ? tabs[at].id : undefined },
    }));
    if (place.tab) navigate({ ...place, tab: undefined }, { replace: true });
  };
  useShortcut(']', () => choose(index + 1));
  useShortcut('[', () => choose(index - 1));
  const onKeyDown = ({ key, altKey, currentTarget }: KeyboardEvent): void => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[key];
    if (!step || altKey) return;
    choose(index + step);
    currentTarget.querySelectorAll('button')[(index + step + tabs.length) % tabs.length].focus();
  };

  const viewKey = `${stateKeyOf(place.at)} ${shown}`;
  return (
    <>
      <div role="tablist" className="tabs" aria-label="Views" onKeyDown={onKeyDown}>
        {tabs.map((tab, at) => (
          <button
            key={tab.id}
            type="button"
            role="tab"
            id={`${id}${tab.id}`}
            aria-selected={at === index}
            tabIndex={at === index ? 0 : -1}
            onClick={() => choose(at)}
          >
            {tab.label}
          </button>
        ))}
      </div>
      {props.children}
      <div role="tabpanel" className="view" aria-labelledby={`${id}${shown}`}>
        <Boundary resetKey={viewKey}>
          <View key={viewKey} subject={subject} focus={place.focus} />
        </Boundary>
      </div>
    </>
  );
}
