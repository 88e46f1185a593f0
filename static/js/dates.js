// The server writes dates in UTC. A <time data-local> is rewritten in the reader's zone and language.

export function localiseDates(page) {
  for (const time of page.querySelectorAll("time[data-local]")) {
    time.textContent = new Date(time.dateTime).toLocaleDateString(undefined, { dateStyle: "long" });
  }
}
