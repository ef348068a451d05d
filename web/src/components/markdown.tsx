/** Draws Markdown as elements. HTML in it stays text, and nothing is fetched from elsewhere. */
import { decodeHTMLStrict } from "entities/decode";
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type ComponentChildren, h, type JSX } from "preact";

const LINK_TARGETS = /^(https?:\/\/|mailto:|\/|#)/i;
const EMBEDDED_IMAGES = /^data:image\/(png|jpeg|gif|webp);/i;

function table({ header, rows }: Tokens.Table): JSX.Element {
  const cells = (tag: string, row: Tokens.TableCell[]): JSX.Element[] =>
    row.map(({ align, tokens }) => h(tag, { style: { textAlign: align } }, draw(tokens)));
  return (
    <div class="table">
      <table>
        {header.some(({ text }) => text) && (
          <thead>
            <tr>{cells("th", header)}</tr>
          </thead>
        )}
        <tbody>
          {rows.map((row) => (
            <tr>{cells("td", row)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function link(href: string, children: ComponentChildren): ComponentChildren {
  return LINK_TARGETS.test(href) ? <a href={href}>{children}</a> : children;
}

function list({ ordered, start, items }: Tokens.List): JSX.Element {
  const entries = items.map(({ tokens }) => <li>{draw(tokens)}</li>);
  return ordered ? <ol start={Number(start)}>{entries}</ol> : <ul>{entries}</ul>;
}

function drawToken(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case "heading":
      return h(`h${Math.max(token.depth, 2)}`, null, draw(token.tokens));
    case "paragraph":
      return <p>{draw(token.tokens)}</p>;
    case "blockquote":
    case "strong":
    case "em":
    case "del":
      return h(token.type, null, draw(token.tokens));
    case "hr":
    case "br":
      return h(token.type, null);
    case "code":
      return <pre>{token.text}</pre>;
    case "codespan":
      return <code>{token.text}</code>;
    case "list":
      return list(token);
    case "table":
      return table(token);
    case "link":
      return link(token.href, draw(token.tokens));
    case "image":
      if (EMBEDDED_IMAGES.test(token.href)) return <img src={token.href} alt={token.text} />;
      return link(token.href, token.text || token.href);
    case "text":
      return token.tokens ? draw(token.tokens) : decodeHTMLStrict(token.text);
    case "escape":
      return token.text;
    case "space":
    case "def":
      return null;
    default:
      return token.raw;
  }
}

function draw(tokens: Token[]): ComponentChildren {
  return (tokens as MarkedToken[]).map(drawToken);
}

/** A title at the top is left out, since the page shows its own. */
export function Markdown({ text }: { text: string }): JSX.Element {
  const tokens = Lexer.lex(text) as MarkedToken[];
  const hasTitle = tokens[0]?.type === "heading" && tokens[0].depth === 1;
  return <div class="markdown">{draw(tokens.slice(hasTitle ? 1 : 0))}</div>;
}
