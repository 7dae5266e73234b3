import './install.css';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '../controls/Button';
import { showError } from '../state/messages';
import { applyUpdate, keepOffline } from './offline';

/** Stays until it is answered, unlike a notice. */
export function UpdateOffer(): ReactNode {
  const [update, setUpdate] = useState<ServiceWorkerRegistration>();
  useEffect(() => {
    // The development server has no service worker.
    if (import.meta.env.PROD) void keepOffline(setUpdate);
  }, []);
  return (
    update && (
      <aside className="notices update-offer" aria-label="Update">
        <div>
          <p>A new version is ready. Your unsaved edits are offered again when you reopen their archive.</p>
          <Button look="primary" onClick={() => applyUpdate(update).catch(showError)}>
            Update and reload
          </Button>
          <Button icon={X} label="Later" onClick={() => setUpdate(undefined)} />
        </div>
      </aside>
    )
  );
}
