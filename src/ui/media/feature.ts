import { lazy } from '../controls/lazy';
import { type Feature, Rank } from '../feature';

export const media: Feature = {
  viewers: {
    picture: lazy(() => import('./PictureViewer')),
    animation: lazy(() => import('./AnimationViewer')),
    sound: lazy(() => import('./SoundViewer')),
    text: lazy(() => import('./TextViewer')),
  },
  setTabs: [{ id: 'gallery', label: 'Gallery', rank: () => Rank.extra, View: lazy(() => import('./Gallery')) }],
  shortcuts: [
    { keys: '+ - 0 1', label: 'Picture: zoom in, out, to fit, to actual size' },
    { keys: 'Ctrl+Enter', label: 'Text: apply the edit' },
    { keys: 'Space , .', label: 'Animation: play or pause, previous or next frame' },
  ],
};
