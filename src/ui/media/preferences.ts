import { create } from 'zustand';

export type Channels = 'all' | 'colour' | 'red' | 'green' | 'blue' | 'alpha';
export type Backdrop = 'checkerboard' | 'black' | 'white';

interface Preferences {
  wraps: boolean;
  channels: Channels;
  backdrop: Backdrop;
  /** Whether the gallery has a tile for every file, and not only for those named like pictures. */
  showsAllFiles: boolean;
}

/** Choices that stay while the selection moves. */
const usePreferences = create<Preferences>(() => ({
  wraps: false,
  channels: 'all',
  backdrop: 'checkerboard',
  showsAllFiles: false,
}));

export function usePreference<Name extends keyof Preferences>(
  name: Name,
): [Preferences[Name], (value: Preferences[Name]) => void] {
  return [usePreferences((all) => all[name]), (value) => usePreferences.setState({ [name]: value })];
}
