import { type ComponentType, type ReactElement, useEffect, useState } from 'react';
import { Busy } from './Notices';

/**
 * A component whose code is loaded on first use.
 * React's own `lazy` goes through Suspense, which holds the view back for 300 ms however soon the code arrives.
 */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props): ReactElement {
    const [{ View }, setState] = useState({ View: loaded });
    useEffect(() => {
      if (View) return;
      load().then(
        (module) => {
          loaded = module.default;
          setState({ View: loaded });
        },
        () =>
          setState(() => {
            throw new Error('a part of the page could not be loaded. Check the connection, and reload');
          }),
      );
    }, [View]);
    return View ? <View {...props} /> : <Busy />;
  };
}
