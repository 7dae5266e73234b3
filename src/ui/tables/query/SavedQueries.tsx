import { Bookmark } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { Button } from '../../controls/Button';
import { closeDialog, Dialog, openDialog } from '../../controls/Dialog';
import { Menu } from '../../controls/Menu';
import type { GridLayout } from '../view/grid-state';

interface SavedQuery {
  name: string;
  look: GridLayout;
}

const useSaved = create(persist(() => ({ queries: [] as SavedQuery[] }), { name: 'rummage-queries', version: 1 }));

/** Replaces or removes the query of that name. Another tab may have saved some meanwhile. */
async function store(name: string, look?: GridLayout): Promise<void> {
  await useSaved.persist.rehydrate();
  const others = useSaved.getState().queries.filter((saved) => saved.name !== name);
  const queries = look ? [...others, { name, look }] : others;
  useSaved.setState({ queries: queries.sort((a, b) => a.name.localeCompare(b.name)) });
}

function SaveDialog({ look, suggested }: { look: GridLayout; suggested: string }): ReactElement {
  const [name, setName] = useState(suggested);
  /** The saved query that the user is being asked about. */
  const [namesake, setNamesake] = useState<SavedQuery>();
  const replace = (): void => {
    void store(name.trim(), look);
    closeDialog();
  };
  const save = async (): Promise<void> => {
    await useSaved.persist.rehydrate();
    const taken = useSaved.getState().queries.find((saved) => saved.name === name.trim());
    if (taken && JSON.stringify(taken.look) !== JSON.stringify(look)) setNamesake(taken);
    else replace();
  };
  return (
    <Dialog title="Save the query">
      <form className="dialog-form" action={save}>
        <label>
          Name
          <input
            type="text"
            required
            pattern=".*\S.*"
            value={name}
            onChange={({ target }) => {
              setName(target.value);
              setNamesake(undefined);
            }}
          />
        </label>
        <p className="muted" aria-live="polite">
          {namesake
            ? `“${namesake.name}” is taken by ${namesake.look.query ? `the query ${namesake.look.query}` : 'a query for every row'}. Replace it, or type another name.`
            : 'It is kept in this browser, with its sorting and its columns.'}
        </p>
        {namesake ? (
          <Button key="replace" look="primary" onClick={replace}>
            Replace
          </Button>
        ) : (
          <Button type="submit" look="primary">
            Save
          </Button>
        )}
      </form>
    </Dialog>
  );
}

interface Props {
  look: GridLayout;
  onChoose(look: GridLayout): void;
  /** Called before the name is asked for. */
  onSave(): void;
}

export function SavedQueries({ look, onChoose, onSave }: Props): ReactElement {
  const queries = useSaved((state) => state.queries);
  const { query, className, sort, columns } = look;
  const current = queries.find((saved) => saved.look.query === query && saved.look.className === className);
  const askName = (): void => {
    onSave();
    openDialog(<SaveDialog look={{ query, className, sort, columns }} suggested={current?.name ?? ''} />);
  };
  return (
    <Menu
      icon={Bookmark}
      title="Saved queries"
      items={[
        ...queries.map(({ name, look: saved }) => ({ label: name, hint: saved.query, run: () => onChoose(saved) })),
        queries.length > 0 && 'separator',
        { label: 'Save this query…', run: askName },
        current && { label: `Forget “${current.name}”`, run: () => void store(current.name) },
      ]}
    >
      Saved
    </Menu>
  );
}
