import './styles/base.css';
import './styles/controls.css';
import { createRoot } from 'react-dom/client';
import { keepEditsStored } from './edits/KeptEdits';
import { openLaunchedFiles } from './install/handles';
import { UpdateOffer } from './install/UpdateOffer';
import { removeStaleDownloads } from './save/scratch-file';
import { App } from './shell/App';
import { followHistory } from './state/navigation';

followHistory();
keepEditsStored();
createRoot(document.getElementById('root') as HTMLElement).render(
  <>
    <App />
    <UpdateOffer />
  </>,
);
openLaunchedFiles();
void removeStaleDownloads();
