import type { MarkedToken, Token } from 'marked';
import { Fragment, type ReactNode } from 'react';
import { anchorOf, pictureAt, type Topic, topicAt } from './pages';

interface Props {
  tokens: readonly Token[];
  page: string;
  onFollow(topic: Topic): void;
}

/** Makes elements from Markdown's tokens. No HTML is ever parsed, so text stays text. */
export function Markdown({ tokens, page, onFollow }: Props): ReactNode {
  const all = (some: readonly Token[] = []): ReactNode =>
    some.map((token, index) => <Fragment key={index}>{one(token as MarkedToken)}</Fragment>);

  function one(token: MarkedToken): ReactNode {
    switch (token.type) {
      case 'heading': {
        // The dialog's own title is the second level.
        const Heading = (['h3', 'h4', 'h5'] as const)[token.depth - 1] ?? 'h6';
        return <Heading data-anchor={anchorOf(token.text)}>{all(token.tokens)}</Heading>;
      }
      case 'paragraph':
      case 'blockquote':
        return <div className="paragraph">{all(token.tokens)}</div>;
      case 'list': {
        const List = token.ordered ? 'ol' : 'ul';
        return <List>{all(token.items)}</List>;
      }
      case 'list_item':
        return <li>{all(token.tokens)}</li>;
      case 'table':
        return (
          <table>
            <thead>
              <tr>
                {token.header.map((cell, column) =>
                  cell.text ? <th key={column}>{all(cell.tokens)}</th> : <td key={column} />,
                )}
              </tr>
            </thead>
            <tbody>
              {token.rows.map((row, index) => (
                <tr key={index}>
                  {row.map((cell, column) => (
                    <td key={column}>{all(cell.tokens)}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        );
      case 'code':
        return <pre>{token.text}</pre>;
      case 'codespan':
        return <code>{token.text}</code>;
      case 'strong':
        return <strong>{all(token.tokens)}</strong>;
      case 'em':
        return <em>{all(token.tokens)}</em>;
      case 'image':
        return <img src={pictureAt(page, token.href)} alt={token.text} />;
      case 'link':
        return link(token.href, all(token.tokens));
      case 'text':
        return token.tokens ? all(token.tokens) : token.text;
      case 'escape':
        return token.text;
      default:
        return token.raw;
    }
  }

  function link(href: string, content: ReactNode): ReactNode {
    if (/^https?:/.test(href)) {
      return (
        <a href={href} target="_blank" rel="noreferrer">
          {content}
        </a>
      );
    }
    const topic = topicAt(page, href);
    if (!topic) return content;
    return (
      <button type="button" className="link" onClick={() => onFollow(topic)}>
        {content}
      </button>
    );
  }

  return all(tokens);
}
