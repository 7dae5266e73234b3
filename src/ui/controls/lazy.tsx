import { type ComponentType, type ReactElement, useEffect, useState } from 'react';
import { Busy } from './Notices';

export type Lazy<Props> = ComponentType<Props> & {
  /** Fetches the code ahead, so that it loads while the worker decodes. */
  preload(): void;
};

/**
 * A component whose code is loaded on first use.
 * React's own `lazy` goes through Suspense, which holds the view back for 300 ms however soon the code arrives.
 */
export function lazy<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>): Lazy<Props> {
  let loaded: ComponentType<Props> | undefined;
  let loading: Promise<unknown> | undefined;
  const fetchCode = (): Promise<unknown> => (loading ??= load().then((module) => (loaded = module.default)));

  function Loader(props: Props): ReactElement {
    const [{ View }, setState] = useState({ View: loaded });
    useEffect(() => {
      if (View) return;
      fetchCode().then(
        () => setState({ View: loaded }),
        () =>
          setState(() => {
            throw new Error('a part of the page could not be loaded. Check the connection, and reload');
          }),
      );
    }, [View]);
    return View ? <View {...props} /> : <Busy />;
  }
  return Object.assign(Loader, { preload: () => void fetchCode().catch(() => {}) });
}
