import type { Bytes } from './arrays';

let closedPort: MessagePort | undefined;

/**
 * Frees the whole buffer of `bytes` now. Browsers collect large buffers so late that a long job would hold hundreds of
 * megabytes of them, and `ArrayBuffer.transfer(0)` also leaves the memory to the collector.
 *
 * Posting a buffer detaches it and makes the message the owner of its memory. A message to a closed port is discarded,
 * and the memory goes with it: https://html.spec.whatwg.org/multipage/web-messaging.html#message-port-post-message-steps
 * The standard does not say how soon that happens. A browser that waits loses only the saving.
 */
export function free({ buffer }: Bytes): void {
  if (!closedPort) {
    const { port1, port2 } = new MessageChannel();
    port2.close();
    closedPort = port1;
  }
  closedPort.postMessage(null, [buffer]);
}
