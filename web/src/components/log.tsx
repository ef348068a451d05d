import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { say } from "../lib/language";
import type { Log } from "../lib/log";

/** More blocks would make the page slow to respond. */
const SHOWN_BLOCKS = 2000;
/** For a guess at the height of a block that has not been laid out. */
const LIKELY_ROW = /[^\n]{1,120}\n?|\n/g;
const NEAR_END_PX = 40;
// eslint-disable-next-line no-control-regex
const TERMINAL_COLORS = /\x1b\[[\d;]*[mK]/g;

/** The browser skips the blocks that are out of sight, yet its own search finds text in them. */
function Block({ text }: { text: string }): JSX.Element {
  return useMemo(
    () => (
      <span style={{ "--lines": text.match(LIKELY_ROW)?.length }}>
        {text.replace(TERMINAL_COLORS, "")}
      </span>
    ),
    [text],
  );
}

/** Follows the log's end, unless the reader has scrolled up. */
export function LogView({ log }: { log: Log }): JSX.Element {
  const view = useRef<HTMLPreElement>(null);
  const isFollowing = useRef(true);
  const lastTop = useRef(0);
  const onScroll = (): void => {
    const { scrollHeight, scrollTop, clientHeight } = view.current!;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) isFollowing.current = true;
    else if (scrollTop < lastTop.current) isFollowing.current = false;
    lastTop.current = scrollTop;
  };
  // The height also changes when a block comes into sight and its long lines wrap.
  useLayoutEffect(() => {
    const scroller = view.current!;
    const observer = new ResizeObserver(() => {
      if (isFollowing.current) scroller.scrollTop = scroller.scrollHeight;
    });
    observer.observe(scroller.firstElementChild!);
    return () => observer.disconnect();
  }, []);

  const first = Math.max(log.length - SHOWN_BLOCKS, 0);
  return (
    <pre class="log" ref={view} tabIndex={0} aria-label={say("Log", "日志")} onScroll={onScroll}>
      <samp>
        {first > 0 && say("… Download the log for its start.\n", "……更早的内容请下载日志查看。\n")}
        {log.slice(first).map((text, index) => (
          <Block key={first + index} text={text} />
        ))}
      </samp>
    </pre>
  );
}
