import { FS, MPQ } from '@wowserhq/stormjs';
import Grf from 'grf-extractor/lib/Loaders/GameFile.js';
import { decompressBlock } from 'lz4js';
import { inflate } from 'pako';

const GRF_HEADER_SIZE = 46;
const ARZ_HEADER_SIZE = 24;
const [FLOAT, STRING] = [1, 2];

const readAll = async (file: File): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

async function openInStorm(file: File): Promise<{ mpq: MPQ; names: string[] }> {
  FS.writeFile('/archive.mpq', await readAll(file), { canOwn: true });
  const mpq = await MPQ.open('/archive.mpq', 'r');
  return { mpq, names: mpq.search('*').map(({ fileName }: { fileName: string }) => fileName) };
}

/** No ARZ reader is on npm, so this is the plain one that a script would hold: whole file, one object per record. */
async function openArzPlainly(
  file: File,
): Promise<{ bytes: Uint8Array; strings: string[]; records: Record<string, number>[] }> {
  const bytes = await readAll(file);
  const view = new DataView(bytes.buffer);
  const decoder = new TextDecoder('windows-1252');
  let at = view.getUint32(16, true);
  const u32 = (): number => view.getUint32((at += 4) - 4, true);
  const string = (length = u32()): string => decoder.decode(bytes.subarray(at, (at += length)));
  const strings = Array.from({ length: u32() }, () => string());
  at = view.getUint32(4, true);
  const records = Array.from({ length: view.getUint32(12, true) }, () => {
    const path = u32();
    string();
    return { path, offset: u32() + ARZ_HEADER_SIZE, packed: u32(), size: u32(), time: u32() + u32() * 2 ** 32 };
  });
  return { bytes, strings, records };
}

function readFields(
  { bytes, strings }: { bytes: Uint8Array; strings: string[] },
  { offset, packed, size }: Record<string, number>,
  take: (key: string, values: (number | string)[], type: number) => void,
): void {
  const payload = new Uint8Array(size);
  decompressBlock(bytes, payload, offset, packed, 0);
  const view = new DataView(payload.buffer);
  for (let at = 0; at < size;) {
    const [type, count, key] = [view.getUint16(at, true), view.getUint16(at + 2, true), view.getUint32(at + 4, true)];
    const values = [];
    for (at += 8; values.length < count; at += 4) {
      values.push(
        type === FLOAT
          ? view.getFloat32(at, true)
          : type === STRING
            ? strings[view.getUint32(at, true)]
            : view.getInt32(at, true),
      );
    }
    take(strings[key], values, type);
  }
}

/** Each gives how many entries or bytes it handled, so that one that does nothing cannot win. */
const JOBS = {
  'grf-extractor open': async (file: File) => new Grf(file).entries.length,
  'stormjs open': async (file: File) => (await openInStorm(file)).names.length,
  'plain ARZ open': async (file: File) => (await openArzPlainly(file)).records.length,

  async 'slice and pako per entry'(file: File): Promise<number> {
    let total = 0;
    for (const { offset, pack_size: packed } of new Grf(file).entries) {
      const start = (offset >>> 0) + GRF_HEADER_SIZE;
      total += inflate(new Uint8Array(await file.slice(start, start + packed).arrayBuffer())).length;
    }
    return total;
  },

  async 'stormjs decode'(file: File): Promise<number> {
    const { mpq, names } = await openInStorm(file);
    let total = 0;
    for (const name of names) {
      const entry = mpq.openFile(name);
      total += entry.read().length;
      entry.close();
    }
    return total;
  },

  async 'lz4js and a Map per record'(file: File): Promise<number> {
    const arz = await openArzPlainly(file);
    let total = 0;
    for (const record of arz.records) {
      const fields = new Map<string, (number | string)[]>();
      readFields(arz, record, (key, values) => fields.set(key, values));
      total += fields.size;
    }
    return total;
  },

  async 'lz4js and a .dbr text per record'(file: File): Promise<number> {
    const arz = await openArzPlainly(file);
    const encoder = new TextEncoder();
    let total = 0;
    for (const record of arz.records) {
      let text = '';
      readFields(arz, record, (key, values, type) => {
        text += `${key},${(type === FLOAT ? values.map((value) => (value as number).toFixed(6)) : values).join(';')},\r\n`;
      });
      total += encoder.encode(text).length;
    }
    return total;
  },
};

export type PeerJob = keyof typeof JOBS;

onmessage = async ({ data: { job, file } }: MessageEvent<{ job: PeerJob; file: File }>) => {
  const start = performance.now();
  const handled = await JOBS[job](file).catch((error) => new Error(`${job}: ${error?.message ?? error}`));
  postMessage(
    handled instanceof Error ? handled : handled > 0 ? performance.now() - start : new Error(`${job} did nothing`),
  );
};

// Opening a file that is not there waits until StormLib's WebAssembly is compiled, which is not to be timed.
MPQ.open('/missing', 'r').catch(() => postMessage('ready'));
