import { EditorState } from '@codemirror/state';
import { expect, test } from 'vitest';
import { rewriteText } from '../../assets/text/rewrite';
import { utf8 } from '../../bytes/arrays';
import { seededRandom } from '../../testing/random';
import { EDITING, hunksOf } from './text-editing';

test('any typing gives a file with the text in the editor', async () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = seededRandom(seed);
    const someText = (pieces: string[], most: number) =>
      Array.from({ length: random(most) }, () => pieces[random(pieces.length)]).join('');
    const original = someText(['a', 'é', '\n', '\r\n', 'b\rb'], 20);
    let state = EditorState.create({ doc: original, extensions: EDITING });
    for (let left = random(6); left > 0; left--) {
      const from = random(state.doc.length + 1);
      const to = Math.min(state.doc.length, from + random(4));
      state = state.update({ changes: { from, to, insert: someText(['x', 'a', '\n'], 4) } }).state;
    }
    const saved = Buffer.from(await rewriteText(utf8(original), 'utf-8', hunksOf(state))).toString();
    expect(saved.replace(/\r\n?/g, '\n'), `seed ${seed}`).toBe(state.doc.toString());
  }
});
