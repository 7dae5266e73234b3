import { hexNumber } from '../../../bytes/arrays';
import { decodeText } from '../../../codecs/text';
import type { Fact } from '../../../model/archive';
import { Mark } from '../../../model/entries';
import { Flag, PACKED, USER_DATA } from '../common/layout';
import { methodsOf } from '../entries/entry';
import { placesOf } from '../tables/header';
import type { MpqAttributes } from './attributes';
import type { MpqStorage } from './storage';

/** By Windows language id. */
const LOCALES: Readonly<Record<number, string>> = {
  0x404: 'zh-TW',
  0x405: 'cs-CZ',
  0x407: 'de-DE',
  0x409: 'en-US',
  0x40a: 'es-ES',
  0x40c: 'fr-FR',
  0x410: 'it-IT',
  0x411: 'ja-JP',
  0x412: 'ko-KR',
  0x415: 'pl-PL',
  0x416: 'pt-BR',
  0x419: 'ru-RU',
  0x804: 'zh-CN',
  0x809: 'en-GB',
};

const FLAG_NAMES = [
  [Flag.imploded, 'imploded'],
  [Flag.compressed, 'compressed'],
  [Flag.encrypted, 'encrypted'],
  [Flag.fixedKey, 'key tied to position'],
  [Flag.patch, 'patch'],
  [Flag.singleUnit, 'single unit'],
  [Flag.deletion, 'delete marker'],
  [Flag.sectorChecksums, 'sector checksums'],
] as const;

export function variantName(variant: number): string {
  const [locale, platform] = [variant & 0xffff, variant >> 16];
  const parts = [locale && (LOCALES[locale] ?? `locale ${hexNumber(locale, 4)}`), platform && `platform ${platform}`];
  return parts.filter(Boolean).join(', ');
}

export function describeArchive({ located, shared, names, isMap }: MpqStorage): Fact[] {
  const { header, directory, profile, userData, passedOver } = located;
  const decoys = names.naming.marks.filter((marks) => marks & Mark.decoy).length;
  const tricks = [
    !header.isRegular && 'junk in the header',
    passedOver && 'a false header',
    ...directory.oddities,
    decoys > 0 && 'decoy entries',
  ].filter(Boolean);

  const facts: Fact[] = [
    { label: 'Version', text: `${header.version}` },
    { label: 'Header', number: header.base, unit: 'offset' },
    { label: 'Sector size', number: header.sectorSize, unit: 'bytes' },
    {
      label: 'Tables',
      text: placesOf(header)
        .map(({ label }) => label)
        .join(', '),
    },
    { label: 'Hash slots', number: header.slotCount, unit: 'count' },
    { label: 'Blocks', number: directory.blocks.flags.length, unit: 'count' },
  ];
  if (shared.container) facts.push({ label: 'Container', text: shared.container.kind });
  if (userData) facts.push({ label: 'User data', number: USER_DATA.read(userData.bytes).usedSize, unit: 'bytes' });
  if (isMap) facts.push({ label: 'Read as', text: `${profile.label} map` });
  if (isMap && tricks.length > 0) facts.push({ label: 'Protection', text: tricks.join('; ') });
  if (decoys > 0) facts.push({ label: 'Decoys', number: decoys, unit: 'count' });
  return facts;
}

export async function describeEntry(storage: MpqStorage, entry: number, attributes?: MpqAttributes): Promise<Fact[]> {
  const { directory } = storage.located;
  const { flags, offset } = storage.plan(entry);
  const block = storage.blockOf(entry);
  const flagNames = FLAG_NAMES.filter(([bit]) => flags & bit).map(([, name]) => name);
  const hashes = Array.from(directory.hashes.subarray(entry * 2, entry * 2 + 2), (word) => hexNumber(word >>> 0, 8));
  const facts: Fact[] = [
    { label: 'Packing', text: flags & PACKED ? await packingOf(storage, entry) : 'stored' },
    { label: 'Flags', text: [hexNumber(directory.blocks.flags[block], 8), ...flagNames].join(', ') },
    { label: 'Offset', number: offset, unit: 'offset' },
    { label: 'Block', text: `${block}` },
    { label: 'Name hash', text: hashes.join(' ') },
    { label: 'Locale', text: variantName(directory.variants[entry]) || 'neutral' },
  ];
  const name = storage.names.nameOf(entry);
  if (name && storage.names.naming.marks[entry] & Mark.decoy)
    facts.push({ label: 'Poses as', text: decodeText(name, 'utf-8') });
  const time = attributes?.timeOf(block);
  if (time !== undefined) facts.push({ label: 'Modified', number: time, unit: 'unix-ms' });
  for (const { algorithm, expected } of attributes?.checksumsOf(block) ?? [])
    facts.push({ label: algorithm, text: expected });
  return facts;
}

async function packingOf(storage: MpqStorage, entry: number): Promise<string> {
  const methods = await methodsOf(storage.source, storage.plan(entry), storage.shared);
  return methods ? methods.join(', ') || 'stored' : 'unknown';
}
