import { hasSignature, toHex } from '../../bytes/arrays';
import { damaged, RummageError, toFailure } from '../../bytes/errors';

/** `what` is the kind of file, with its article: "a BLP texture". */
export function expectSignature(bytes: Uint8Array, what: string, ...signatures: string[]): void {
  if (signatures.some((signature) => hasSignature(bytes, signature))) return;
  const start = String.fromCharCode(...bytes.subarray(0, signatures[0].length));
  const found = start ? `starts with ${quoted(start)}` : 'is empty';
  throw damaged(`${what} starts with ${signatures.map(quoted).join(' or ')}, but this file ${found}`);
}

const quoted = (signature: string): string =>
  /^[ -~]+$/.test(signature)
    ? `"${signature}"`
    : toHex(
        Uint8Array.from(signature, (character) => character.charCodeAt(0)),
        ' ',
      );

/** Runs a library's decoder, which reports damage with errors of its own. */
export async function byLibrary<Result>(what: string, decode: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await decode();
  } catch (error) {
    if (error instanceof RummageError) throw error;
    const ranOut = error instanceof RangeError || error instanceof TypeError;
    throw damaged(
      `${what} is damaged: ${ranOut ? 'its data ends early or is out of place' : toFailure(error).message}`,
    );
  }
}
