import { extensionOf } from '../../../model/paths';

export const SPREADSHEET_EXTENSIONS = ['tsv', 'csv'];

/** Such a file follows the habits of whoever saved it. A game's own table always has tabs and decimal points. */
export const isSpreadsheetName = (path: string): boolean => SPREADSHEET_EXTENSIONS.includes(extensionOf(path));
