import type { Bytes } from '../../bytes/arrays';
import type { ArchiveTraits } from '../../model/asset';
import type { Batch, Outcome } from '../bulk/batch';
import { failedOutcome, visitBatch } from '../bulk/visit-batch';
import type { Host } from '../host';
import { type Call, callbacksOf } from '../service';

/** The files that one task of an export writes. */
export interface ExportBatch {
  batch: Batch;
  /** Where each file goes. The caller's copy is kept up to date when a conversion renames one. */
  paths: string[];
  /** Present where the files are to be converted. The caller then gives `Lookups` and `ConvertedNames` as callbacks. */
  converting?: { traits: ArchiveTraits; sourcePaths: string[]; encodings: (string | undefined)[] };
}

export interface ConvertedNames {
  /** Takes the extension that each file of a batch has been converted to, if any, and gives all their paths. */
  nameConverted(extensions: (string | undefined)[]): Promise<string[]>;
}

/** Hands `save` each file of a batch as it is to be written, and the zlib stream that it was read from. It must keep none of the bytes. */
export async function visitFiles<T>(
  { batch, paths, converting }: ExportBatch,
  call: Call,
  host: Host,
  save: (bytes: Bytes, path: string, zlibStream?: Bytes) => T | Promise<T>,
): Promise<Outcome<T>[]> {
  if (!converting)
    return visitBatch(
      batch,
      host,
      call,
      async (entry, index) => save(await entry.readFile(), paths[index], entry.content.zlibStream),
      {
        isTransient: true,
      },
    );

  const [{ convertForExport }, { taskContext }] = await Promise.all([
    import('../convert/for-export'),
    import('../decode/context'),
  ]);
  const converted = await visitBatch(batch, host, call, async (entry, index) => {
    const encoding = converting.encodings[index];
    const options = {
      ...converting.traits,
      path: converting.sourcePaths[index],
      refusesLoss: true,
      omitsSettings: true,
      settings: encoding ? { encoding } : undefined,
    };
    return convertForExport(await entry.readFile(), taskContext(options, call, host), host);
  });
  const names = await callbacksOf<ConvertedNames>(call).nameConverted(
    converted.map((outcome) => (outcome.failure ? undefined : outcome.value.format)),
  );
  const outcomes: Outcome<T>[] = [];
  for (const [index, outcome] of converted.entries()) {
    call.signal.throwIfAborted();
    try {
      if (outcome.failure) outcomes.push(outcome);
      else {
        const warnings = [...(outcome.warnings ?? []), ...outcome.value.warnings];
        outcomes.push({ value: await save(outcome.value.bytes, names[index]), warnings });
      }
    } catch (error) {
      outcomes.push(failedOutcome(error));
    }
  }
  return outcomes;
}
