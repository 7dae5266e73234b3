export { keepEdits, markSaved, noteSavedFile } from './sync';
