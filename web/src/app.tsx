/** What surrounds every page, and the choice of the page. */
import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";

import { OpenQuestion } from "./components/confirm";
import { Page, Tabs } from "./components/layout";
import { Failure } from "./components/status";
import { hasSessionEnded } from "./lib/api";
import type { User } from "./lib/api-types";
import { isOffline } from "./lib/connection";
import { language, say, switchLanguage } from "./lib/language";
import { address, findRoute } from "./lib/router";
import { currentUser, hasUserLeft } from "./lib/session";
import { useStore } from "./lib/store";
import { JoinPage, LinkPage, SignInPage } from "./pages/sign-in";
import { mainLinks, ROUTES } from "./routes";

function TopBar({ user }: { user: User | null }): JSX.Element {
  return (
    <header class="top-bar">
      <a class="brand" href="/">
        <img src="/icon.svg" alt="" width={24} height={24} />
        npupool
      </a>
      {user && <Tabs label={say("Main", "主导航")} links={mainLinks()} />}
      <div class="row end">
        <button class="quiet" lang={say("zh-CN", "en")} onClick={switchLanguage}>
          {say("中文", "English")}
        </button>
        {user && (
          <a class="button quiet user" href="/account">
            {user.display_name ?? user.name}
          </a>
        )}
      </div>
    </header>
  );
}

function Guard({ children }: { children: JSX.Element }): JSX.Element {
  const [error] = useErrorBoundary((cause) => reportError(cause)) as [unknown, unknown];
  if (!error) return children;
  return (
    <Page title={say("This page could not be shown", "无法显示此页面")}>
      <Failure error={error} />
    </Page>
  );
}

function RoutedPage({ pathname }: { pathname: string }): JSX.Element {
  const route = findRoute(ROUTES, pathname);
  if (route) return <route.page id={route.id} />;
  return (
    <Page title={say("There is no such page", "页面不存在")}>
      <a href="/">{say("Go to the start", "返回首页")}</a>
    </Page>
  );
}

function entranceAt({ pathname, hash }: URL, isSignedIn: boolean): JSX.Element | null {
  if (pathname === "/join") return <JoinPage key={hash} />;
  if (pathname === "/sign-in" && hash) return <LinkPage />;
  return isSignedIn ? null : <SignInPage />;
}

export function App(): JSX.Element {
  useStore(language);
  const url = useStore(address);
  const user = useStore(currentUser);
  const isSignedIn = !useStore(hasSessionEnded) && user !== null;
  const entrance = entranceAt(url, isSignedIn);

  // After a move, the keyboard and a screen reader start from the new page's top.
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [url.pathname]);

  if (useStore(hasUserLeft)) return <TopBar user={null} />;

  // A page outlives its session out of sight, so that signing in again loses nothing typed there.
  return (
    <>
      <TopBar user={isSignedIn ? user : null} />
      {useStore(isOffline) && (
        <div class="offline" role="alert">
          {say("The connection is lost. Trying again…", "连接已断开，正在重连…")}
        </div>
      )}
      <main ref={main} tabIndex={-1}>
        {entrance}
        {user && (
          <div key={user.name} hidden={entrance !== null}>
            <Guard key={url.pathname}>
              <RoutedPage pathname={url.pathname} />
            </Guard>
          </div>
        )}
      </main>
      <OpenQuestion />
    </>
  );
}
