import { type Bytes, viewOf } from '../../../bytes/arrays';
import { locked } from '../../../bytes/errors';
import { MiB } from '../../../bytes/limits';
import type { ByteSource } from '../../../bytes/source';
import type { Secret } from '../../../model/format';

// GRF Editor's encryption is RC4. The key is the state after the key schedule.

const KEY_LENGTH = 256;
const SEED_LENGTH = 4;
const SEED_FACTOR = 17;
const CHECKPOINT_SPACING = MiB;

export const keyOf = (secret: Secret): Bytes =>
  'password' in secret ? keyFromPassword(secret.password) : keyFromFile(secret.keyFile);

function keyFromPassword(password: string): Bytes {
  if (password === '') throw locked('the password is empty');
  const key = Uint8Array.from({ length: KEY_LENGTH }, (_, index) => index);
  for (let i = 0, j = 0; i < KEY_LENGTH; i++) {
    j = (j + key[i] + password.charCodeAt(i % password.length)) % KEY_LENGTH;
    [key[i], key[j]] = [key[j], key[i]];
  }
  return key;
}

function keyFromFile(file: Bytes): Bytes {
  if (file.length !== SEED_LENGTH + KEY_LENGTH) {
    throw locked(`a .grfkey file has ${SEED_LENGTH + KEY_LENGTH} bytes, but this one has ${file.length}`);
  }
  const key = new Uint8Array(KEY_LENGTH);
  for (let i = 0, mask = viewOf(file).getUint32(0, true); i < KEY_LENGTH; i++, mask = Math.imul(mask, SEED_FACTOR)) {
    key[i] = file[SEED_LENGTH + i] ^ mask;
  }
  return key;
}

interface Keystream {
  state: Bytes;
  i: number;
  j: number;
}

const copyOf = ({ state, i, j }: Keystream): Keystream => ({ state: state.slice(), i, j });

/** Moves the keystream on by the length of `bytes`, and mixes it into them. */
function mixInto(bytes: Uint8Array, keystream: Keystream): void {
  const { state } = keystream;
  let { i, j } = keystream;
  for (let at = 0; at < bytes.length; at++) {
    i = (i + 1) & 0xff;
    const first = state[i];
    j = (j + first) & 0xff;
    const second = state[j];
    state[i] = second;
    state[j] = first;
    bytes[at] ^= state[(first + second) & 0xff];
  }
  keystream.i = i;
  keystream.j = j;
}

const startOf = (key: Bytes, salt: number): Keystream => ({ state: key.slice(), i: salt % KEY_LENGTH, j: 0 });

/** Locks the pieces of one stream in place, in order. */
export function locker(key: Bytes, salt: number): (piece: Uint8Array) => void {
  const keystream = startOf(key, salt);
  return (piece) => mixInto(piece, keystream);
}

/** `stored` under the keystream that `salt` picks, which both locks and unlocks. An entry's salt is its size. */
export function keyedSource(stored: ByteSource, key: Bytes, salt: number): ByteSource {
  // A keystream cannot be entered in the middle, except where it has been before.
  const checkpoints = [startOf(key, salt)];
  return {
    size: stored.size,
    async read(offset, length) {
      const bytes = new Uint8Array(await stored.read(offset, length));
      const nearest = Math.min(Math.floor(offset / CHECKPOINT_SPACING), checkpoints.length - 1);
      const keystream = copyOf(checkpoints[nearest]);
      for (let at = nearest * CHECKPOINT_SPACING; at < offset + bytes.length;) {
        const passed = Math.floor(at / CHECKPOINT_SPACING);
        checkpoints[passed] ??= copyOf(keystream);
        const boundary = (passed + 1) * CHECKPOINT_SPACING;
        const piece =
          at < offset
            ? new Uint8Array(Math.min(boundary, offset) - at)
            : bytes.subarray(at - offset, boundary - offset);
        mixInto(piece, keystream);
        at += piece.length;
      }
      return bytes;
    },
  };
}
