import './help.css';
import { ArrowLeft } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { extensionOf } from '../../model/paths';
import { Button } from '../controls/Button';
import { Dialog } from '../controls/Dialog';
import { useStore } from '../state/store';
import { Markdown } from './Markdown';
import { PAGES, type Topic, tokensOf, topicAt } from './pages';
import { FILE_TOPICS, TOPICS } from './topics';

const START = 'guide/browsing.md';
const FIRST_PAGES = [START, 'guide/mods.md'];

function topicOfView(): Topic {
  const at = useStore.getState().place?.at;
  const shown = (selector: string): string =>
    document.querySelector(`main ${selector}`)?.textContent.toLowerCase() ?? '';
  const view = at && 'tool' in at ? at.tool : shown('[aria-label=Views] [aria-selected=true]');
  const ofFile = FILE_TOPICS.find(([pattern]) => pattern.test(`${view} ${extensionOf(shown('h2'))}`));
  return topicAt(START, ofFile?.[1] ?? TOPICS[view] ?? '') ?? { page: START };
}

const rankOf = (page: string): number => (FIRST_PAGES.includes(page) ? 0 : page.startsWith('guide/') ? 1 : 2);

/** The manual, opened at the part that describes the view behind it. */
export default function GuideDialog(): ReactElement {
  const [trail, setTrail] = useState(() => [topicOfView()]);
  const [typed, setTyped] = useState('');
  const topic = trail[trail.length - 1];
  const article = useRef<HTMLElement>(null);
  useEffect(() => {
    const element = article.current;
    const heading = [...(element?.querySelectorAll<HTMLElement>('[data-anchor]') ?? [])].find(
      ({ dataset }) => dataset.anchor === topic.anchor,
    );
    element?.scrollTo(0, heading?.offsetTop ?? 0);
    element?.focus();
  }, [topic]);
  const follow = (next: Topic): void => setTrail([...trail, next]);
  const words = typed.toLowerCase().split(/\s+/);
  const pages = PAGES.filter(({ text }) => words.every((word) => text.includes(word))).sort(
    (a, b) => rankOf(a.page) - rankOf(b.page),
  );
  return (
    <Dialog title="Guide" className="guide">
      <div className="guide-panes">
        <nav aria-label="Pages of the guide">
          <div>
            <Button
              icon={ArrowLeft}
              label="Back in the guide"
              disabled={trail.length === 1}
              onClick={() => setTrail(trail.slice(0, -1))}
            />
            <input
              type="search"
              aria-label="Find pages"
              placeholder="Find pages"
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          </div>
          {pages.map(({ page, title }) => (
            <button
              key={page}
              type="button"
              aria-current={page === topic.page && 'page'}
              onClick={() => follow({ page })}
            >
              {title}
            </button>
          ))}
          {pages.length === 0 && <p className="muted">No page has these words.</p>}
        </nav>
        <article ref={article} tabIndex={0} aria-label="Page of the guide">
          <Markdown tokens={tokensOf(topic.page)} page={topic.page} onFollow={follow} />
        </article>
      </div>
    </Dialog>
  );
}
