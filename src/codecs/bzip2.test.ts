import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { equalBytes } from '../bytes/arrays';
import { RummageError } from '../bytes/errors';
import { prose, withDamage } from '../testing/random';
import { unpackBzip2 } from './bzip2';

// Packed by bzip2 1.0.8.
const STREAMS = [
  { name: 'nothing', content: new Uint8Array(), base64: 'QlpoORdyRThQkAAAAAA=' },
  {
    name: 'text',
    content: prose(900),
    base64:
      'QlpoOTFBWSZTWTjHeg4AAOFZgAASQAFyADfn/4AwAUraAanpppNQgGgAJU/UKm01DQNGmgClKBENNAaDQcYGoGNve42C5N+qiN1THCZTlqJyXJ' +
      '10ysmg1RwWcomJtnN6q5RiIxnBEMTjIVuYZxeKEpXRTk1UwVYowW3ppYizl3AtGcxDTlca64ccc9NdB1TojqnUfMPCGxaJyC2gqqIooM2A1NRL' +
      'NlUFFDM7q7FsnZO5zV91bHrn3DKfEu5dC501DiXjTC4VyhonmXgG1W4dS/o3XcNyccmWMxkxmMTmX0ti1bZjMxpHmmS0D+Pem6t4/xdyRThQkD' +
      'jHeg4=',
  },
  {
    name: 'runs of every critical length',
    content: new Uint8Array(1500).fill(7, 3, 7).fill(9, 20, 279).fill(1, 279, 284),
    base64: 'QlpoOTFBWSZTWdZhNu4AAAPABOCgQAAACCAAMMAESanqdMF1R0WhMyu7giT4u5IpwoSGswm3cA==',
  },
  {
    name: 'three blocks',
    content: Uint8Array.from({ length: 250_000 }, (_, index) => index % 3),
    base64:
      'QlpoMTFBWSZTWUlqIw4AQRdAAHAAIAAwzAUppqpCB1UhA1UhA8xQVkmU1lJaiMOAEEXQABwACAAMMwFKaaqQgdVIQNVIQPMUFZJlNZjToDOgAg' +
      'k8AAcAAgADDMBSmmqIgcJEDVEQPF3JFOFCQOkbJHw=',
  },
].map((stream) => ({ ...stream, packed: new Uint8Array(Buffer.from(stream.base64, 'base64')) }));
const [, TEXT] = STREAMS;

test.each(STREAMS)('unpacks $name', ({ packed, content }) => {
  const output = new Uint8Array(content.length);
  expect(unpackBzip2(packed, output)).toEqual({ end: 'complete', written: content.length });
  expect(equalBytes(output, content)).toBe(true);
});

test('stops at the end of the output', () => {
  const output = new Uint8Array(100);
  expect(unpackBzip2(TEXT.packed, output)).toEqual({ end: 'full', written: 100 });
  expect(output).toEqual(TEXT.content.subarray(0, 100));
});

test('a cut stream is never complete', () => {
  for (let length = 0; length < TEXT.packed.length; length++) {
    expect(unpackBzip2(TEXT.packed.subarray(0, length), new Uint8Array(900)).end).not.toBe('complete');
  }
});

test('a damaged stream never passes with other bytes', () => {
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const output = new Uint8Array(900);
      try {
        return (
          unpackBzip2(withDamage(TEXT.packed, seed), output).end !== 'complete' || equalBytes(output, TEXT.content)
        );
      } catch (error) {
        return error instanceof RummageError;
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
