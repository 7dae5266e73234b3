import { Bookmark } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { Button } from '../controls/Button';
import { closeDialog, Dialog, openDialog } from '../controls/Dialog';
import { Menu } from '../controls/Menu';
import type { Look } from './grid-state';

interface SavedQuery {
  name: string;
  look: Look;
}

const useSaved = create(persist(() => ({ queries: [] as SavedQuery[] }), { name: 'rummage-queries', version: 1 }));

/** Replaces or removes the query of that name. Another tab may have saved some meanwhile. */
async function store(name: string, look?: Look): Promise<void> {
  await useSaved.persist.rehydrate();
  const others = useSaved.getState().queries.filter((saved) => saved.name !== name);
  const queries = look ? [...others, { name, look }] : others;
  useSaved.setState({ queries: queries.sort((a, b) => a.name.localeCompare(b.name)) });
}

function askName(look: Look, suggested: string): void {
  const save = (form: FormData): void => {
    void store(`${form.get('name')}`.trim(), look);
    closeDialog();
  };
  openDialog(
    <Dialog title="Save the query">
      <form className="dialog-form" action={save}>
        <label>
          Name
          <input type="text" name="name" required pattern=".*\S.*" defaultValue={suggested} />
        </label>
        <p className="muted">It is kept in this browser, with its sorting and its columns.</p>
        <Button type="submit" look="primary">
          Save
        </Button>
      </form>
    </Dialog>,
  );
}

export function SavedQueries({ look, onChoose }: { look: Look; onChoose(look: Look): void }): ReactElement {
  const queries = useSaved((state) => state.queries);
  const { query, className, sort, columns } = look;
  const current = queries.find((saved) => saved.look.query === query && saved.look.className === className);
  return (
    <Menu
      icon={Bookmark}
      title="Saved queries"
      items={[
        ...queries.map(({ name, look: saved }) => ({ label: name, hint: saved.query, run: () => onChoose(saved) })),
        queries.length > 0 && 'separator',
        { label: 'Save this query…', run: () => askName({ query, className, sort, columns }, current?.name ?? '') },
        current && { label: `Forget “${current.name}”`, run: () => void store(current.name) },
      ]}
    >
      Saved
    </Menu>
  );
}
