import './structure.css';
import { ArrowLeft, Binary, Braces, Save } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type { ByteAddress } from '../../library/page/bytes';
import type { Outline } from '../../library/page/structures';
import { baseName, withoutExtension } from '../../model/paths';
import { asSentence, formatCount } from '../../model/wording';
import { api } from '../api';
import { Button } from '../controls/Button';
import { Busy, FailureBanner, Placeholder } from '../controls/Notices';
import type { ViewerProps } from '../feature';
import HexView from '../hex/HexView';
import { useCall } from '../hooks/use-call';
import { downloadBytes } from '../save/download';
import { runJob } from '../state/jobs';
import { showFailure } from '../state/messages';
import { StructureTree } from './StructureTree';

export default function StructureViewer({
  subject,
  address,
}: Pick<ViewerProps<'structure'>, 'subject' | 'address'>): ReactElement {
  const { value: outline, failure } = useCall(api.structures.outline, address);
  const [inHex, setInHex] = useState<number>();
  if (failure) return <FailureBanner failure={failure} />;
  if (!outline) return <Busy />;

  const stem = withoutExtension(baseName(subject.file.path));
  const bytesOf = (part: number): ByteAddress => ({ stack: address.stack, file: address.file, part });
  const savePart = (part: number): void =>
    void runJob('Unpacking', async (options) => {
      const { name, size } = outline.parts[part];
      downloadBytes(
        `${stem} ${name}.bin`,
        await api.bytes.read({ of: bytesOf(part), offset: 0, length: size }, options),
      );
    });
  const saveJson = (): void =>
    void runJob('Converting', async (options) => {
      const { json, failures } = await api.structures.json(address, options);
      downloadBytes(`${stem}.json`, json);
      if (failures.length > 0)
        showFailure(`some data could not be read, and is marked "$error". First: ${failures[0]}`);
    });

  return (
    <>
      {inHex !== undefined && (
        <>
          <div className="toolbar">
            <Button icon={ArrowLeft} autoFocus onClick={() => setInHex(undefined)}>
              {outline.partsLabel}
            </Button>
            <strong>{outline.parts[inHex].name}, unpacked</strong>
          </div>
          <HexView of={bytesOf(inHex)} size={outline.parts[inHex].size} />
        </>
      )}
      <div className="structure" hidden={inHex !== undefined}>
        <div className="toolbar">
          {Object.entries(outline.header).map(([label, value]) => (
            <span key={label}>
              <span className="muted">{label}</span> {value}
            </span>
          ))}
          <span className="spacer" />
          <Button icon={Braces} look="outlined" onClick={saveJson}>
            Export as JSON
          </Button>
        </div>
        <PartTable outline={outline} onHex={setInHex} onSave={savePart} />
        {outline.failure ? (
          <Placeholder>The data cannot be shown. {asSentence(outline.failure)}</Placeholder>
        ) : (
          <StructureTree address={address} />
        )}
      </div>
    </>
  );
}

function PartTable(props: { outline: Outline; onHex(part: number): void; onSave(part: number): void }): ReactElement {
  const { parts, partsLabel } = props.outline;
  const classOf = (value: string | number): string | undefined => (typeof value === 'number' ? 'numeric' : undefined);
  return (
    <div className="structure-parts">
      <table aria-label={partsLabel}>
        <thead>
          <tr>
            <th>{partsLabel}</th>
            {Object.entries(parts[0]?.details ?? {}).map(([heading, value]) => (
              <th key={heading} className={classOf(value)}>
                {heading}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {parts.map(({ name, details, size }, part) => (
            <tr key={name} className={size === 0 ? 'muted' : undefined}>
              <td>{name}</td>
              {Object.entries(details).map(([heading, value]) => (
                <td key={heading} className={classOf(value)}>
                  {typeof value === 'number' ? formatCount(value) : value}
                </td>
              ))}
              <td className="numeric">
                {size > 0 && (
                  <>
                    <Button icon={Binary} label={`Show ${name} in hex`} onClick={() => props.onHex(part)} />
                    <Button icon={Save} label={`Export ${name}, unpacked`} onClick={() => props.onSave(part)} />
                  </>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
