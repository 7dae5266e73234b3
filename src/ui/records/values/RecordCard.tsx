import type { ReactElement } from 'react';
import { plainText } from '../../../model/record-rules';
import type { Card } from '../../../workspace/links/meaning';
import { valueTexts } from './fields';
import { GameText } from './GameText';
import { LinkedPicture } from './LinkedPicture';

/** `untitled` is shown if the record has no name. */
export function RecordCard({ card, untitled }: { card?: Card; untitled: string }): ReactElement {
  const { name, missingName, icon, text, facts = [] } = card ?? {};
  return (
    <div className="record-card">
      {icon && <LinkedPicture target={icon} name="Icon" />}
      <div className="card-title">
        <strong className="clipped">{name ? <GameText spans={name} /> : card && untitled}</strong>
        <span className="card-facts">
          {facts.map((field) => (
            <span key={field.key} className="badge clipped" title={field.key}>
              {field.type !== 'string' && `${field.key} `}
              {valueTexts(field).join('; ')}
            </span>
          ))}
        </span>
      </div>
      {text && (
        <p className="card-text" title={plainText(text)}>
          <GameText spans={text} />
        </p>
      )}
      {missingName && !text && (
        <p className="card-text">
          No open text archive has “{missingName.tag}”. Add {missingName.textArchive} of the game, its expansions and
          the mod.
        </p>
      )}
    </div>
  );
}
