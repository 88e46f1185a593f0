// Tells the site the reader's time zone. A page that shows a day as "today" names that date in
// data-today, and is fetched again if the reader's own date turns out to be another.

const offset = () => -new Date().getTimezoneOffset();
const ownDate = () => new Date(Date.now() + offset() * 60_000).toISOString().slice(0, 10);
const cookie = `pokersite_utc_offset=${offset()}`;
const isTold = () => document.cookie.split("; ").includes(cookie);

const shown = document.querySelector("[data-today]")?.dataset.today;
const wasTold = isTold();
const dateOnArrival = ownDate();
document.cookie = `${cookie}; path=/; max-age=31622400; samesite=lax`;

// Only after a change, so that blocked cookies or a wrong clock cannot reload it for ever.
if (shown && shown !== dateOnArrival && !wasTold && isTold()) location.reload();
document.addEventListener("visibilitychange", () => {
  if (shown && !document.hidden && ownDate() !== dateOnArrival) location.reload();
});
