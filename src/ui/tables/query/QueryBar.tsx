import { type ReactElement, useState } from 'react';
import type { GridSource } from '../../../workspace/grid/sources';
import { AT_START, type GridLayout, type UpdateGrid } from '../view/grid-state';
import { QueryBox } from './QueryBox';
import { SavedQueries } from './SavedQueries';

interface Props {
  source: GridSource;
  /** Its query is the one that was last run. */
  look: GridLayout;
  isInvalid: boolean;
  autoFocus?: boolean;
  update: UpdateGrid;
}

/** The query box and the saved queries, which both go by what is typed, whether or not it has been run. */
export function QueryBar({ source, look, isInvalid, autoFocus, update }: Props): ReactElement {
  const [typed, setTyped] = useState<{ over: string; text: string }>();
  if (typed && typed.over !== look.query) setTyped(undefined);
  const text = typed?.text ?? look.query;
  const run = (query: string): void => update({ query, ...AT_START });
  const restore = ({ query, className, sort, columns }: GridLayout): void => {
    setTyped(undefined);
    update({ query, className, sort, columns, ...AT_START });
  };
  return (
    <>
      <QueryBox
        source={source}
        text={text}
        placeholder={'scope' in source ? 'Class:Weapon* AND levelRequirement:<50' : 'A word, or column:value'}
        isInvalid={isInvalid}
        autoFocus={autoFocus}
        onType={(changed) => setTyped({ over: look.query, text: changed })}
        onRun={run}
      />
      <SavedQueries
        look={{ ...look, query: text }}
        onChoose={restore}
        onSave={() => text === look.query || run(text)}
      />
    </>
  );
}
