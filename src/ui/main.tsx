import './styles/base.css';
import './styles/controls.css';
import { createRoot } from 'react-dom/client';
import { onWorkerCrash } from './api';
import { keepEditsStored } from './edits/storing';
import { registerFeatures } from './feature';
import { ALL_FEATURES } from './features';
import { openLaunchedFiles } from './install/handles';
import { UpdateOffer } from './install/UpdateOffer';
import { removeStaleDownloads } from './save/scratch-file';
import { App } from './shell/App';
import { followHistory } from './state/navigation';
import { reportCrash } from './state/stacks';

// public/browser-check.js takes this away in a browser that is too old.
const root = document.getElementById('root');
if (root) {
  registerFeatures(ALL_FEATURES);
  onWorkerCrash(reportCrash);
  followHistory();
  keepEditsStored();
  createRoot(root).render(
    <>
      <App />
      <UpdateOffer />
    </>,
  );
  openLaunchedFiles();
  void removeStaleDownloads();
}
