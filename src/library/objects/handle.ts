import type { Catalog } from '../../workspace/stack/catalog';
import type { Stack } from '../../workspace/stack/stack';
import type { Workspace } from '../../workspace/workspace';
import type { Session } from '../session';

/** What a public stack and its files share: the way to the workspace's stack, for as long as that is open. */
export class StackHandle {
  private lastEdit: Promise<unknown> = Promise.resolve();

  constructor(
    readonly session: Session,
    readonly id: number,
  ) {}

  get stack(): Stack {
    return this.session.workspace.stack(this.id);
  }

  get catalog(): Catalog {
    return this.stack.catalog;
  }

  /** Edits queue up, since a draft holds only for the catalog that it began with. */
  edit(change: (workspace: Workspace, stack: Stack) => Promise<unknown>): Promise<void> {
    const run = async (): Promise<void> => void (await change(this.session.workspace, this.stack));
    const edit = this.lastEdit.then(run, run);
    this.lastEdit = edit;
    return edit;
  }
}
