import type { Bytes } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';
import { loadEncoder } from '../codecs/text';

const EVENT_SIZE = 40;
const inKorean = await loadEncoder('euc-kr');

/** An ACT of version 2.1 with one clip, which has an empty frame for each event. */
export function actWithEvents(events: string[]): Bytes {
  const file = new ByteBuilder().bytes([0x41, 0x43, 1, 2]).u16(1).zeros(10).u32(events.length);
  for (const index of events.keys()) file.zeros(32).u32(0).u32(index);
  file.u32(events.length);
  for (const name of events.map((event) => inKorean(event) ?? [])) file.bytes(name).zeros(EVENT_SIZE - name.length);
  return file.finish();
}
