import type { Bytes } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { concerning, invalid } from '../../bytes/errors';
import { MiB } from '../../bytes/limits';
import type { SourceSpec } from '../../bytes/source';
import type { ByteTarget } from '../../bytes/target';
import type { Job } from '../../model/job';
import type { PatchTarget } from '../../model/saving';
import type { Host } from '../host';
import { loadKind } from '../open/varieties';
import type { Pool } from '../pool';
import { transferring } from '../service';
import { checkSaved } from './check';
import type { SaveContents } from './contents';
import { orderFor } from './order';
import { isLarge, packerOf, poolOnThisThread } from './workers';

const WRITE_SIZE = 8 * MiB;

export interface SaveChoices {
  /** The file's name. */
  name: string;
  variety: string;
  encrypt: boolean;
  target?: PatchTarget;
}

/** A part of the new file. Without `offset` it goes at the end. */
export interface OutputChunk {
  bytes: Bytes;
  offset?: number;
}

/** A prepared save. The caller opens a file, calls `write`, closes the file, and then calls `check`. */
export interface Save {
  entryCount: number;
  notes: string[];
  /** False where this kind of archive could not hold all of the contents. */
  isComplete: boolean;
  write(output: (stretch: OutputChunk) => Promise<void>, job: Job): Promise<void>;
  check(written: SourceSpec, job: Job): Promise<void>;
}

/** With a `pool`, a large save is compressed and checked on its threads. */
export async function prepareSave(
  contents: SaveContents,
  choices: SaveChoices,
  host: Host,
  job: Job,
  pool?: Pool,
): Promise<Save> {
  const { name, variety, encrypt } = choices;
  const explain = (error: unknown): never => {
    throw concerning(`${name} was not saved`, error);
  };
  try {
    if (contents.members.length === 0 && contents.notes?.length)
      throw invalid(`nothing is left to save: ${contents.notes.join('; ')}`);
    const kind = await loadKind(variety);
    if (choices.target && !kind.variety.hasTarget)
      throw invalid(`${kind.variety.label} has no target to be applied to`);
    const { order, notes } = orderFor(contents, kind, encrypt, host);
    const workers = pool && isLarge(order) ? pool : poolOnThisThread(host);
    const prepared = await kind.saver.prepare({ ...order, target: choices.target, packer: packerOf(workers) }, job);
    const secret = contents.members.map(({ catalog, file }) => catalog.layerOf(file).secret).find(Boolean);
    return {
      entryCount: order.entries.length,
      notes: [...(contents.notes ?? []), ...notes, ...prepared.notes],
      isComplete: notes.length === 0,
      async write(output, job) {
        const target = new BufferedTarget(output);
        await prepared
          .write(target, job)
          .then(() => target.finish())
          .catch(explain);
      },
      check: (source, job) =>
        checkSaved({ path: name, source }, order, kind, { host, pool: workers }, { job, secret }).catch((error) =>
          explain(concerning('the check of the written file failed', error)),
        ),
    };
  } catch (error) {
    return explain(error);
  }
}

/** Gathers small appends, and goes on while the last write is under way. */
class BufferedTarget implements ByteTarget {
  size = 0;
  private buffer = new ByteBuilder();
  private writing: Promise<void> = Promise.resolve();

  constructor(private readonly output: (stretch: OutputChunk) => Promise<void>) {}

  async append(bytes: Uint8Array): Promise<void> {
    this.size += bytes.length;
    this.buffer.bytes(bytes);
    if (this.buffer.length >= WRITE_SIZE) await this.flush();
  }

  async overwrite(offset: number, bytes: Uint8Array): Promise<void> {
    const buffered = offset - (this.size - this.buffer.length);
    if (buffered >= 0) return this.buffer.finish().set(bytes, buffered);
    await this.flush();
    await this.send({ bytes: new Uint8Array(bytes), offset });
  }

  async finish(): Promise<void> {
    await this.flush();
    await this.writing;
  }

  private async flush(): Promise<void> {
    const bytes = this.buffer.finish();
    this.buffer = new ByteBuilder();
    if (bytes.length > 0) await this.send({ bytes });
  }

  private async send(stretch: OutputChunk): Promise<void> {
    await this.writing;
    this.writing = this.output(transferring(stretch, [stretch.bytes.buffer]));
    // The next `send` or `finish` awaits this promise and throws its error.
    this.writing.catch(() => {});
  }
}
