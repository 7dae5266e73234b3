import './styles/base.css';
import './styles/controls.css';
import { createRoot } from 'react-dom/client';
import { keepEditsStored } from './edits/KeptEdits';
import { removeStaleDownloads } from './save/scratch-file';
import { App } from './shell/App';
import { followHistory } from './state/navigation';

followHistory();
keepEditsStored();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
void removeStaleDownloads();
