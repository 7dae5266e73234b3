export { keepEdits, markSaved, noteSavedFile } from './keeping';
