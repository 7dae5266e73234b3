import { type Bytes, hexNumber } from '../../../bytes/arrays';
import { RummageError } from '../../../bytes/errors';
import type { Region } from '../../../bytes/layout';
import type { Decoded } from '../../../model/asset';
import { shortestFloat } from '../../../model/records';
import type { Structure, StructureNode, StructurePart, StructureValue } from '../../../model/shapes/structure';
import { checkCrc, readContainer, type Section } from './container';
import { type Gr2Array, type Gr2Object, rootObject } from './objects';
import { F32, MemberKind, type TypeMember } from './types';

const BLOCK_LABELS = ['32-bit data', '16-bit data', '8-bit data'];
const CAPTION_MEMBERS = ['Name', 'BoneName', 'Usage', 'FromFileName'];

export async function decodeStructure(bytes: Bytes): Promise<Decoded<Structure>> {
  const container = readContainer(bytes);
  const { version, typeTag, crc } = container.header;
  const header = {
    Version: version,
    'Byte order': container.littleEndian ? 'little-endian' : 'big-endian',
    Pointers: `${container.pointerSize * 8}-bit`,
    'Type tag': hexNumber(typeTag, 8),
    'CRC-32': hexNumber(crc, 8),
  };
  // Whoever walks the tree sets their own bounds.
  const root = guarded('File', () => objectNode('File', rootObject(container, Number.POSITIVE_INFINITY)));
  const parts = container.sections.map(sectionPart);
  return { shape: { header, partsLabel: 'Sections', parts, root }, warnings: await checkCrc(container) };
}

function sectionPart(section: Section, index: number): StructurePart {
  const { storedSize, size, stop0, stop1, offset, relocationCount } = section.entry;
  const bounds = [0, stop0, stop1, size];
  const regions = BLOCK_LABELS.map(
    (label, block): Region => ({ label, offset: bounds[block], length: bounds[block + 1] - bounds[block] }),
  );
  return {
    name: `Section ${index}`,
    details: {
      Codec: section.codec,
      Offset: offset,
      Stored: storedSize,
      Size: size,
      '16-bit from': stop0,
      '8-bit from': stop1,
      Pointers: relocationCount,
    },
    size,
    regions: regions.filter(({ offset, length }) => length > 0 && offset + length <= size),
    read: () => section.bytes,
  };
}

/** Damage spoils only the node that it is met in. */
function guarded(name: string, read: () => StructureNode): StructureNode {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof RummageError)) throw error;
    return { kind: 'failure', name, type: '', message: error.message };
  }
}

const valueNode = (name: string, type: string, value: StructureValue): StructureNode => ({
  kind: 'value',
  name,
  type,
  value,
});

function objectNode(name: string, object: Gr2Object | undefined): StructureNode {
  if (!object) return valueNode(name, 'object', null);
  const { members } = object.type;
  return {
    kind: 'object',
    name,
    type: 'object',
    count: members.length,
    identity: object.identity,
    caption: CAPTION_MEMBERS.map((member) => object.string(member)).find(Boolean),
    child: (index) => guarded(members[index].name, () => memberNode(members[index].name, object, members[index])),
  };
}

function listNode(name: string, type: string, identity: string, count: number, at: ItemReader): StructureNode {
  const child = (index: number): StructureNode => guarded(`${index}`, () => at(`${index}`, index));
  return { kind: 'list', name, type: `${type}[${count}]`, identity, count, child };
}

type ItemReader = (name: string, index: number) => StructureNode;

/** Longer runs of numbers are lists, which open a page at a time. */
const MAX_NUMBERS_IN_VALUE = 64;

function memberNode(name: string, object: Gr2Object, member: TypeMember): StructureNode {
  const { width, size, offset, number } = member;
  if (width > (number ? MAX_NUMBERS_IN_VALUE : 1)) {
    return listNode(name, number?.name ?? 'object', `${object.identity} + ${offset}`, width, (itemName, index) =>
      memberNode(itemName, object, { ...member, width: 1, offset: offset + index * size }),
    );
  }
  if (number) {
    const values = object.numbersOf(member).map((value) => (number === F32 ? shortestFloat(value) : value));
    return width > 1 ? valueNode(name, `${number.name}[${width}]`, values) : valueNode(name, number.name, values[0]);
  }
  switch (member.kind) {
    case MemberKind.string:
      return valueNode(name, 'string', object.stringOf(member) ?? null);
    case MemberKind.transform:
      return transformNode(name, object, member);
    case MemberKind.array:
    case MemberKind.references:
    case MemberKind.variantArray:
      return arrayNode(name, object.arrayOf(member));
    default:
      return objectNode(name, object.objectOf(member));
  }
}

function transformNode(name: string, object: Gr2Object, member: TypeMember): StructureNode {
  const { position, orientation, scaleShear } = object.transformOf(member);
  const children = Object.entries({ Position: position, Orientation: orientation, ScaleShear: scaleShear }).map(
    ([part, values]) => valueNode(part, `f32[${values.length}]`, values.map(shortestFloat)),
  );
  const identity = `${object.identity} + ${member.offset}`;
  return { kind: 'object', name, type: 'transform', identity, count: children.length, child: (at) => children[at] };
}

function arrayNode(name: string, array: Gr2Array | undefined): StructureNode {
  if (!array) return valueNode(name, 'array', []);
  const [first, second] = array.type.members;
  // Plain numbers and strings are stored as objects of one member.
  const plain = first && !second && (first.number || first.kind === MemberKind.string) ? first : undefined;
  const type = plain ? (plain.number?.name ?? 'string') : 'object';
  return listNode(name, type, `${array.count} from ${array.identity}`, array.count, (itemName, index) => {
    const item = array.at(index);
    return item && plain ? memberNode(itemName, item, plain) : objectNode(itemName, item);
  });
}
