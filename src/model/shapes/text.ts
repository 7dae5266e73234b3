export type Language = 'lua' | 'jass' | 'xml' | 'json' | 'ini';

export interface Text {
  text: string;
  /** What to highlight it as. */
  language?: Language;
  /** Says what the text is, where it is not the file's own content. */
  caption?: string;
}
