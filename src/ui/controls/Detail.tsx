import type { ReactElement } from 'react';

/**
 * A size or a count beside the name of a row or a button. It is drawn by a style, so that the element's text is its
 * name alone, which is what voice control goes by. Screen readers get it from a description or a title.
 */
export const Detail = ({ text, className }: { text: string; className?: string }): ReactElement => (
  <span aria-hidden className={className} data-detail={text} />
);
