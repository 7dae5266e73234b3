/** A choice that changes how a file is decoded. The page shows it above the viewer and decodes again on a change. */
export interface Setting {
  id: string;
  label: string;
  value: string;
  choices: { value: string; label: string }[];
}

/** What decoding a file gives. */
export interface Decoded<Shape> {
  /** The content. */
  shape: Shape;
  /** The choices that decoding it again offers, such as a palette. */
  settings?: Setting[];
  /** What was missing or damaged without spoiling the rest. */
  warnings?: string[];
}
