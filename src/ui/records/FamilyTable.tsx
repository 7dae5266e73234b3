import type { ReactElement } from 'react';
import type { Family, FieldLine } from './values/layout';

interface Props {
  family: Family;
  renderRow(line: FieldLine, gridArea: string): ReactElement;
}

/**
 * Each field stays a row with its key, for the keyboard and for screen readers, and is only laid out as a cell.
 * The headings and numbers repeat what those keys say.
 */
export function FamilyTable({ family: { members, numbers, lines }, renderRow }: Props): ReactElement {
  const isText = (member: string): boolean =>
    lines.some(({ numbered, field }) => numbered?.member === member && field.type === 'string');
  const widths = members.map((member) => (isText(member) ? 'minmax(160px, 460px)' : 'auto'));
  const rows = new Map(numbers.map((number, index) => [number, index + 2]));
  return (
    <div role="rowgroup" className="field-family" style={{ gridTemplateColumns: `30px ${widths.join(' ')}` }}>
      {members.map((member, index) => (
        <span key={member} aria-hidden className="family-head" style={{ gridArea: `1 / ${index + 2}` }}>
          {member}
        </span>
      ))}
      {numbers.map((number) => (
        <span key={number} aria-hidden className="family-number" style={{ gridRow: rows.get(number) }}>
          {number}
        </span>
      ))}
      {lines.map((line) => {
        const { member = '', number = 0 } = line.numbered ?? {};
        return renderRow(line, `${rows.get(number)} / ${members.indexOf(member) + 2}`);
      })}
    </div>
  );
}
