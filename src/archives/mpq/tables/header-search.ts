import { type Bytes, hasSignature } from '../../../bytes/arrays';
import { damaged, RummageError } from '../../../bytes/errors';
import { MiB } from '../../../bytes/limits';
import type { ByteSource } from '../../../bytes/source';
import { HEAD_SIZE } from '../../../model/format';
import type { Job } from '../../../model/job';
import { ALIGNMENT, HEADER, SIGNATURE, USER_DATA, USER_DATA_SIGNATURE } from '../common/layout';
import { isProgram, type Profile } from '../common/profiles';
import { type MpqHeader, readMpqHeader } from './header';

/** An installer is searched to its end, and anything else this far. */
const SEARCH_LIMIT = 128 * MiB;
const MAX_WINDOW = 8 * MiB;

interface FoundSignature {
  offset: number;
  bytes: Bytes;
}

export interface FoundHeader {
  header: MpqHeader;
  userData?: FoundSignature;
  /** Why the first header was not taken, if it was not. */
  passedOver?: string;
}

export function signatureOffsets(bytes: Uint8Array): number[] {
  const offsets = [];
  for (let at = 0; at < bytes.length; at += ALIGNMENT) {
    if (hasSignature(bytes, SIGNATURE, at) || hasSignature(bytes, USER_DATA_SIGNATURE, at)) offsets.push(at);
  }
  return offsets;
}

/** Walks a file's possible headers for one profile after another, and reads no byte twice. */
export class HeaderSearch {
  private readonly signatures: FoundSignature[] = [];
  private readonly limit: number;
  private searched = 0;

  constructor(
    private readonly source: ByteSource,
    head: Bytes,
    private readonly job: Job,
  ) {
    this.limit = isProgram(head) ? source.size : Math.min(source.size, SEARCH_LIMIT);
  }

  /** The first header that the profile's game would accept. */
  async find(profile: Profile): Promise<FoundHeader> {
    let refusal: RummageError | undefined;
    for (let index = 0; await this.reach(index); index++) {
      const signature = this.signatures[index];
      const isUserData = hasSignature(signature.bytes, USER_DATA_SIGNATURE);
      if (isUserData && profile.mapFiles) continue;
      try {
        const { offset, bytes } = isUserData ? await this.behind(signature) : signature;
        const header = await readMpqHeader(bytes, offset, this.source.size, profile);
        return { header, userData: isUserData ? signature : undefined, passedOver: refusal?.message };
      } catch (error) {
        if (!(error instanceof RummageError && error.kind === 'damaged')) throw error;
        refusal ??= error;
      }
    }
    throw refusal ?? damaged(`there is no MPQ header in its first ${this.limit} bytes: it is cut short or damaged`);
  }

  private async behind(userData: FoundSignature): Promise<FoundSignature> {
    const { usedSize, reservedSize, headerDistance } = USER_DATA.read(userData.bytes);
    const offset = userData.offset + headerDistance;
    const bytes = await this.source.read(offset, HEADER.size);
    if (usedSize <= reservedSize && reservedSize <= headerDistance && hasSignature(bytes, SIGNATURE)) {
      return { offset, bytes };
    }
    throw damaged(`the user data should lead to an MPQ header at byte ${offset}: the file is cut short or damaged`);
  }

  /** Searches on until the signature with this index is found. Returns false if the file has fewer. */
  private async reach(index: number): Promise<boolean> {
    while (index >= this.signatures.length && this.searched < this.limit) {
      this.job.signal.throwIfAborted();
      const length = Math.min(Math.max(HEAD_SIZE, this.searched * 7), MAX_WINDOW);
      const bytes = await this.source.read(this.searched, length);
      for (const at of signatureOffsets(bytes)) {
        this.signatures.push({ offset: this.searched + at, bytes: bytes.slice(at, at + HEADER.size) });
      }
      this.searched += length;
      if (length === MAX_WINDOW) this.job.progress(Math.min(this.searched, this.limit), this.limit);
    }
    return index < this.signatures.length;
  }
}
