import { promisify } from 'node:util';
import { crc32, inflateRawSync } from 'node:zlib';
import yauzl from 'yauzl';

const DEFLATED = 8;

/** The members of a ZIP by path, as an independent library finds them. A wrong CRC or a repeated path fails. */
export async function readZip(bytes: Uint8Array) {
  const zip = await promisify(yauzl.fromBuffer)(Buffer.from(bytes), { lazyEntries: false, strictFileNames: true });
  const entries = await new Promise<yauzl.Entry[]>((resolve, reject) => {
    const found: yauzl.Entry[] = [];
    zip
      .on('entry', (entry) => found.push(entry))
      .on('end', () => resolve(found))
      .on('error', reject);
  });
  const members = new Map<string, Uint8Array>();
  for (const entry of entries) {
    const { fileDataStart } = await promisify(zip.readLocalFileHeader.bind(zip))(entry, { minimal: true });
    const data = bytes.subarray(fileDataStart, fileDataStart + entry.compressedSize);
    const content = entry.compressionMethod === DEFLATED ? inflateRawSync(data) : data;
    if (content.length !== entry.uncompressedSize) throw new Error(`${entry.fileName} has the wrong size`);
    if (crc32(content) !== entry.crc32) throw new Error(`${entry.fileName} has the wrong CRC`);
    if (members.has(entry.fileName)) throw new Error(`${entry.fileName} is in the ZIP twice`);
    members.set(entry.fileName, new Uint8Array(content));
  }
  return members;
}
