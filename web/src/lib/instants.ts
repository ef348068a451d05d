/** The pool writes an instant as RFC 3339. People read it by their own clock. */

const INSTANT = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)/g;

/** A deadline may fall within a minute, so seconds are shown unless they are zero. */
export function withLocalTimes(message: string, locale: string): string {
  return message.replace(INSTANT, (instant) => {
    const time = new Date(instant);
    if (Number.isNaN(time.getTime())) return instant;
    const timeStyle = time.getSeconds() === 0 ? "short" : "medium";
    return time.toLocaleString(locale, { dateStyle: "medium", timeStyle });
  });
}
