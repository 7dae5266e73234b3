import './values.css';
import { Unlink } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { baseName } from '../../../model/paths';
import { plainText } from '../../../model/record-rules';
import type { Meaning } from '../../../workspace/links/meaning';
import { PathText } from '../../controls/PathText';
import { FileLink } from './FileLink';
import { GameText } from './GameText';
import { LinkedPicture } from './LinkedPicture';

type Props = { value: string; meaning?: Meaning } & Pick<ComponentProps<typeof FileLink>, 'tabIndex' | 'onFollow'>;

/** A string of a record, with what it stands for: a tag's text, or a link with its target's name or picture. */
export function StringValue({ value, meaning, ...link }: Props): ReactNode {
  if (!meaning)
    return (
      <span className="string-value plain" title={value}>
        {value}
      </span>
    );
  switch (meaning.kind) {
    case 'text':
      return (
        <span className="string-value" title={`${plainText(meaning.spans)}\n${value}`}>
          <GameText spans={meaning.spans} />
          <span className="aside tag">{value}</span>
        </span>
      );
    case 'link':
      return (
        <span className="string-value">
          {meaning.isPicture && <LinkedPicture target={meaning} name={baseName(value)} />}
          <FileLink target={meaning} {...link}>
            <PathText path={value} />
          </FileLink>
          {meaning.label && (
            <span className="aside target-name" title={meaning.label}>
              {meaning.label}
            </span>
          )}
        </span>
      );
    case 'dangling':
      return (
        <span className="string-value dangling">
          <Unlink role="img" aria-label="Dangling link" />
          <PathText path={value} />
          <span className="aside">in no open archive</span>
        </span>
      );
    case 'unopened':
      return (
        <span className="string-value unopened" title={`${value}\n${meaning.archive} is not open`}>
          <PathText path={value} />
        </span>
      );
  }
}
