import type { Bytes } from './arrays';

let nowhere: MessagePort | undefined;

/**
 * Frees the whole buffer of `bytes` now. Browsers collect large buffers so late that a long job would hold hundreds of
 * megabytes of them. One that is sent to a closed port is dropped; `transfer(0)` would leave it to the collector.
 */
export function free({ buffer }: Bytes): void {
  if (!nowhere) {
    const { port1, port2 } = new MessageChannel();
    port2.close();
    nowhere = port1;
  }
  nowhere.postMessage(null, [buffer]);
}
