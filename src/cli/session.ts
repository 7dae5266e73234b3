import { lossesOf } from '../library/findings';
import { NodeSession } from '../library/node/session';
import { publicStack } from '../library/objects/stack';
import { type OpenedStack, openStack } from '../library/opening';
import type { Stack } from '../node';
import { openOptionsOf, type StackOptions } from './options';
import { clearProgress, say, sayFindings } from './terminal';

interface Purpose {
  readsContents?: boolean;
  /** Off for a job that has the losses among its own findings. */
  reportsLosses?: boolean;
}

/** The stacks of one command, which share its threads. */
export class CommandSession extends NodeSession {
  constructor(private readonly options: StackOptions) {
    super();
  }

  async open(paths: readonly string[], purpose: Purpose = {}): Promise<Stack> {
    return publicStack(this, await this.openAndTell(paths, purpose));
  }

  /** For the library's functions that have no public form. */
  async openStack(paths: readonly string[], purpose: Purpose = {}): Promise<OpenedStack['stack']> {
    return (await this.openAndTell(paths, purpose)).stack;
  }

  private async openAndTell(
    paths: readonly string[],
    { readsContents = true, reportsLosses = true }: Purpose,
  ): Promise<OpenedStack> {
    if (readsContents) this.expectToRead(paths);
    const opened = await openStack(this, paths, openOptionsOf(this.options));
    for (const note of opened.notes) say(note);
    if (reportsLosses) sayFindings(lossesOf(opened.stack.catalog));
    return opened;
  }
}

export async function withSession(
  options: StackOptions,
  work: (session: CommandSession) => Promise<void>,
): Promise<void> {
  using session = new CommandSession(options);
  await work(session).finally(clearProgress);
}
