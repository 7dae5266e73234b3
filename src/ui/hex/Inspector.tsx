import { type ReactElement, useState } from 'react';
import { hexNumber, viewOf } from '../../bytes/arrays';
import type { Region } from '../../bytes/layout';
import { decodeText } from '../../codecs/text';
import type { ByteAddress } from '../../library/page/bytes';
import { floatText } from '../../model/records';
import { formatCount, plural } from '../../model/wording';
import { api } from '../api';
import { Switch } from '../controls/Fields';
import { useCall } from '../hooks/use-call';
import { describeRegion } from './HexRow';

const PREVIEWED_BYTES = 32;

const READINGS: [label: string, width: number, read: (view: DataView, little: boolean) => number | bigint | string][] =
  [
    ['Binary', 1, (view) => view.getUint8(0).toString(2).padStart(8, '0')],
    ['uint8', 1, (view) => view.getUint8(0)],
    ['int8', 1, (view) => view.getInt8(0)],
    ['uint16', 2, (view, little) => view.getUint16(0, little)],
    ['int16', 2, (view, little) => view.getInt16(0, little)],
    ['uint32', 4, (view, little) => view.getUint32(0, little)],
    ['int32', 4, (view, little) => view.getInt32(0, little)],
    ['uint64', 8, (view, little) => view.getBigUint64(0, little)],
    ['int64', 8, (view, little) => view.getBigInt64(0, little)],
    ['float32', 4, (view, little) => floatText(view.getFloat32(0, little))],
    ['float64', 8, (view, little) => view.getFloat64(0, little)],
  ];

interface Props {
  of: ByteAddress;
  offset: number;
  length: number;
  encoding: string;
  region?: Region;
}

/** The bytes at the start of the selection, read as each kind of value. */
export function Inspector({ of, offset, length, encoding, region }: Props): ReactElement {
  const [bigEndian, setBigEndian] = useState(false);
  const { value: bytes = new Uint8Array() } = useCall(api.bytes.read, { of, offset, length: PREVIEWED_BYTES });
  const [text] = decodeText(length > 1 ? bytes.subarray(0, length) : bytes, encoding).split('\0');
  const rows = [
    ['Offset', `${hexNumber(offset)} (${formatCount(offset)})`],
    ['Selected', plural(length, 'byte')],
    ...(region ? [['Part', describeRegion(region)]] : []),
    ...READINGS.map(([label, width, read]) => [
      label,
      bytes.length < width ? '' : `${read(viewOf(bytes), !bigEndian)}`,
    ]),
    ['Text', text.replace(/\p{Cc}/gu, '·')],
  ];
  return (
    <section className="hex-inspector" aria-label="Value inspector">
      <dl>
        {rows.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <Switch label="Big-endian" checked={bigEndian} onChange={setBigEndian} />
    </section>
  );
}
