import type { ReactNode } from 'react';
import type { LayerView } from '../../library/page/views';
import { Button } from '../controls/Button';
import { FailureBanner } from '../controls/Notices';
import { scanLayer } from '../state/rescue';

/** Says why entries of an archive may be missing, and offers the scan where its format has one. */
export function LossBanner({ layer: { id, name, loss, canScan, entryCount } }: { layer: LayerView }): ReactNode {
  return (
    loss !== undefined && (
      <FailureBanner
        failure={{ kind: 'damaged', message: loss }}
        title={entryCount === 0 ? 'Not opened' : undefined}
        subject={name}
      >
        {canScan && (
          <Button look="outlined" onClick={() => scanLayer(id)}>
            Scan for intact files
          </Button>
        )}
      </FailureBanner>
    )
  );
}
