import './map-overview.css';
import type { ReactElement } from 'react';
import { api } from '../api';
import { Button } from '../controls/Button';
import { Busy, FailureBanner } from '../controls/Notices';
import type { SetSubject, TabProps } from '../feature';
import { useCall } from '../hooks/use-call';
import { BitmapCanvas } from '../media/BitmapCanvas';
import { goToFile } from '../state/navigation';
import { changeSettings } from '../subject/shape-tabs';

export function MapOverview({ subject: { stack } }: TabProps<SetSubject>): ReactElement {
  const { value, failure = value?.failure } = useCall(api.maps.overview, stack.id);
  if (!value) return failure ? <FailureBanner failure={failure} /> : <Busy />;
  const { picture, parts, properties } = value;
  const [headings, ...players] = value.players;
  const name = properties.find(([label]) => label === 'Name')?.[1] ?? 'A map without a name';
  return (
    <>
      {failure && <FailureBanner failure={failure} subject="The map's name and players could not be read" />}
      <section className="map-overview" aria-label="Map">
        {picture && <BitmapCanvas bitmap={picture} role="img" aria-label="Minimap" />}
        <div>
          {!failure && <h3>{name}</h3>}
          <p className="map-parts">
            {parts.map(({ label, file, settings }, index) => (
              <Button
                key={index}
                look="outlined"
                onClick={() => {
                  if (settings) changeSettings(file, settings);
                  goToFile(file);
                }}
              >
                {label}
              </Button>
            ))}
          </p>
          <dl>
            {properties
              .filter(([label]) => label !== 'Name')
              .map(([label, text]) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>{text}</dd>
                </div>
              ))}
          </dl>
          {players.length > 0 && (
            <table aria-label="Players">
              <thead>
                <tr>
                  {headings.map((heading) => (
                    <th key={heading}>{heading}</th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {players.map((cells, row) => (
                  <tr key={row}>
                    {cells.map((cell, column) => (
                      <td key={column}>{cell}</td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          )}
        </div>
      </section>
    </>
  );
}
