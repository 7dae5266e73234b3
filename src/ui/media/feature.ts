import { lazy } from '../controls/lazy';
import { type Feature, isWholeStack, Rank, type SetSubject } from '../feature';

/** A folder of pictures opens as the gallery, unless it is the whole stack, which opens as its overview. */
function rankOfGallery(subject: SetSubject): number {
  const { of, totals } = subject;
  const isOfPictures = 'folder' in of && totals.isMostlyPictures && totals.ownFileCount > 0 && !isWholeStack(subject);
  return isOfPictures ? Rank.best + 1 : Rank.extra;
}

export const media: Feature = {
  viewers: {
    picture: lazy(() => import('./PictureViewer')),
    animation: lazy(() => import('./AnimationViewer')),
    sound: lazy(() => import('./SoundViewer')),
    text: lazy(() => import('./TextViewer')),
  },
  setTabs: [{ id: 'gallery', label: 'Gallery', rank: rankOfGallery, View: lazy(() => import('./Gallery')) }],
  shortcuts: [
    { keys: '+ - 0 1', label: 'Picture: zoom in, out, to fit, to actual size' },
    { keys: 'Ctrl+Enter', label: 'Text: apply the edit' },
    { keys: 'Space , .', label: 'Animation: play or pause, previous or next frame' },
  ],
};
