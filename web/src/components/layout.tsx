/** The parts that a page is laid out with. */
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";

import { address } from "../lib/router";
import { Failure, Loaded, type LoadedProps } from "./status";

interface Titled {
  title: string;
  /** Buttons and links, at the end of the title's row. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

interface PageProps extends Titled {
  subtitle?: ComponentChildren;
  width?: "narrow" | "medium" | "full";
}

export function Page({ title, subtitle, actions, width, children }: PageProps): JSX.Element {
  useEffect(() => {
    document.title = `${title} · npupool`;
  });
  return (
    <div class={`page ${width ?? ""}`}>
      <header class="heading">
        <div>
          <h1>{title}</h1>
          {subtitle && <p class="muted">{subtitle}</p>}
        </div>
        {actions && <div class="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

/** For a page that needs its resource even for its title. A refusal stands under `title`. */
export function LoadedPage<T>({
  title,
  ...loaded
}: { title: string } & LoadedProps<T>): JSX.Element {
  if (!loaded.resource.error) return <Loaded {...loaded} />;
  return (
    <Page title={title}>
      <Failure error={loaded.resource.error} />
    </Page>
  );
}

export function Card({ title, actions, children }: Partial<Titled>): JSX.Element {
  return (
    <section class="card">
      {title && (
        <header class="heading">
          <h2>{title}</h2>
          {actions && <div class="row">{actions}</div>}
        </header>
      )}
      {children}
    </section>
  );
}

/** Names and values. A pair whose value is absent is left out. */
export function Facts({ facts }: { facts: [string, ComponentChildren][] }): JSX.Element {
  return (
    <dl class="facts">
      {facts
        .filter(([, value]) => value != null && value !== false)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** Links, as [address, label], of which the nearest to the present address is marked. */
export function Tabs({ label, links }: { label: string; links: [string, string][] }): JSX.Element {
  const { pathname } = address.value;
  const here = `${pathname === "/" ? links[0]?.[0] : pathname}/`;
  const current = links
    .map(([href]) => href)
    .filter((href) => here.startsWith(`${href}/`))
    .sort()
    .at(-1);
  return (
    <nav class="tabs" aria-label={label}>
      {links.map(([href, text]) => (
        <a key={href} href={href} aria-current={href === current ? "page" : undefined}>
          {text}
        </a>
      ))}
    </nav>
  );
}
