export type Language = 'lua' | 'jass' | 'xml' | 'json' | 'ini';

export interface Text {
  text: string;
  /** Present where the text is the file's own bytes or its whole source, so that it can be edited. */
  encoding?: string;
  /** What to highlight it as. */
  language?: Language;
  /** Says what the text is, where it is not the file's own content. */
  caption?: string;
  /** Whether it is the source of a compiled file, which can be saved as such. */
  isDecompiled?: boolean;
}

/** `count` lines from `first` on, which counts from 0, give way to `lines`. Several are in order and do not overlap. */
export interface Hunk {
  first: number;
  count: number;
  lines: string[];
}
