import { Boxes, Database, type LucideIcon, PackageOpen, Swords } from 'lucide-react';
import type { ReactElement } from 'react';
import type { SampleId } from '../../../samples';
import { api } from '../api';
import { Button } from '../controls/Button';
import { lazy } from '../controls/lazy';
import { RecentFiles } from '../install/RecentFiles';
import { openInputs } from '../opening/opening';
import { pickAndOpen } from '../opening/picking';

const FAMILIES: { sample: SampleId; icon: LucideIcon; games: string; formats: string; offer: string }[] = [
  { sample: 'arz', icon: Database, games: 'Grim Dawn, Titan Quest', formats: 'ARZ · ARC', offer: 'Try a sample ARZ' },
  {
    sample: 'grf',
    icon: Boxes,
    games: 'Ragnarok Online',
    formats: 'GRF · GPF · THOR · RGZ · GR2',
    offer: 'Try a sample GRF',
  },
  {
    sample: 'mpq',
    icon: Swords,
    games: 'Diablo, StarCraft, Warcraft',
    formats: 'MPQ · maps · replays',
    offer: 'Try a sample MPQ',
  },
];

const AllKeptEdits = lazy(async () => ({ default: (await import('../edits/KeptEdits')).AllKeptEdits }));

export function Welcome(): ReactElement {
  return (
    <main className="welcome">
      <section className="welcome-drop">
        <PackageOpen aria-hidden />
        <h2>Drop game archives here</h2>
        <p>One file, several, or a whole game folder. They stay on this computer: nothing is uploaded.</p>
        <div>
          <Button look="primary" onClick={() => pickAndOpen()}>
            Choose archives…
          </Button>
          <Button look="outlined" onClick={() => pickAndOpen({ folder: true })}>
            Choose a game folder…
          </Button>
        </div>
      </section>
      <AllKeptEdits />
      <ul className="welcome-games">
        {FAMILIES.map(({ sample, icon: Icon, games, formats, offer }) => (
          <li key={sample}>
            <Icon aria-hidden />
            <h3>{games}</h3>
            <p>{formats}</p>
            <button type="button" className="link" onClick={() => openInputs(() => api.samples.make(sample))}>
              {offer}
            </button>
          </li>
        ))}
      </ul>
      <RecentFiles />
    </main>
  );
}
