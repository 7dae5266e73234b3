import { lexer, type Token } from 'marked';

const DOCS = '../../../docs/';
const TEXTS = import.meta.glob<string>(['../../../docs/{guide,formats}/*.md', '../../../docs/limits.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});
const PICTURES = import.meta.glob<string>('../../../docs/images/*.png', {
  query: '?url',
  import: 'default',
  eager: true,
});

/** A page by its path from `docs/`, and a heading in it. */
export interface Topic {
  page: string;
  anchor?: string;
}

const textOf = (page: string): string | undefined => TEXTS[DOCS + page];

export const PAGES = Object.keys(TEXTS).map((path) => {
  const page = path.slice(DOCS.length);
  return { page, title: /^# (.*)/.exec(TEXTS[path])?.[1].replaceAll('`', '') ?? page, text: TEXTS[path].toLowerCase() };
});

export const tokensOf = (page: string): Token[] => lexer(textOf(page) ?? '');

/** As GitHub names a heading, so that one link serves both. */
export const anchorOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-');

function follow(from: string, href: string): Topic {
  const { pathname, hash } = new URL(href, `file:///docs/${from}`);
  return { page: pathname.replace('/docs/', ''), anchor: decodeURIComponent(hash.slice(1)) || undefined };
}

/** Where a link of the page `from` leads, if that is one of these pages. */
export function topicAt(from: string, href: string): Topic | undefined {
  const topic = follow(from, href);
  return textOf(topic.page) === undefined ? undefined : topic;
}

export const pictureAt = (from: string, href: string): string | undefined => PICTURES[DOCS + follow(from, href).page];
