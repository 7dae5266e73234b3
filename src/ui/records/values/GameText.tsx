import type { CSSProperties, ReactElement } from 'react';
import type { Span } from '../../../model/record-rules';

/** A game's text in its colours, which the styles make legible on a light or a dark ground. */
export function GameText({ spans }: { spans: readonly Span[] }): ReactElement {
  return (
    <span className="game-text">
      {spans.map(({ text, colour }, index) => (
        <span key={index} className={colour && 'coloured'} style={{ '--game-colour': colour } as CSSProperties}>
          {text}
        </span>
      ))}
    </span>
  );
}
