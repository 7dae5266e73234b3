import { walkTokens } from 'marked';
import { expect, test } from 'vitest';
import { anchorOf, PAGES, pictureAt, tokensOf, topicAt } from './pages';
import { FILE_TOPICS, TOPICS } from './topics';

function leadsSomewhere(from: string, href: string) {
  const topic = topicAt(from, href);
  if (!topic?.anchor) return topic !== undefined;
  return tokensOf(topic.page).some((token) => token.type === 'heading' && anchorOf(token.text) === topic.anchor);
}

test('the topic of every view is a heading of the guide', () => {
  const links = [...Object.values(TOPICS), ...FILE_TOPICS.map(([, href]) => href)];
  expect(links.filter((href) => !leadsSomewhere('guide/browsing.md', href))).toEqual([]);
});

test('the links and pictures within the guide are found', () => {
  const broken = [];
  for (const { page } of PAGES) {
    void walkTokens(tokensOf(page), ({ type, href }: { type: string; href?: string }) => {
      if (type === 'image' && !pictureAt(page, href)) broken.push([page, href]);
      if (
        type === 'link' &&
        !/^(https?:|\.\.\/(\.\.|architecture|performance)|performance|architecture)/.test(href) &&
        !leadsSomewhere(page, href)
      )
        broken.push([page, href]);
    });
  }
  expect(PAGES.length).toBeGreaterThan(10);
  expect(broken).toEqual([]);
});
