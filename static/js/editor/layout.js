// Where the cards lie: named zones of places, and a cursor. It knows nothing of poker or the page.
//
// A zone with a `size` always has that many places, each a card or null. A zone without one is a
// tray: its cards close up, and one free place follows them.

export class Layout {
  constructor(zones) {
    this.zones = zones;
    this.load({});
  }

  zone(name) {
    return this.zones.find((zone) => zone.name === name);
  }

  load(cards) {
    this.cards = Object.fromEntries(
      this.zones.map(({ name, size }) => {
        const given = cards[name] ?? [];
        return [name, size ? Array.from({ length: size }, (_, at) => given[at] ?? null) : [...given]];
      }),
    );
    this.cursor = this.places().find((place) => this.isWanted(place)) ?? this.places()[0];
  }

  placesOf(name) {
    const length = this.zone(name).size ?? this.cards[name].length + 1;
    return Array.from({ length }, (_, at) => ({ zone: name, at }));
  }

  places() {
    return this.zones.flatMap(({ name }) => this.placesOf(name));
  }

  cardAt({ zone, at }) {
    return this.cards[zone][at] ?? null;
  }

  placeOf(card) {
    return this.places().find((place) => this.cardAt(place) === card);
  }

  blanksIn(name) {
    return this.cards[name].filter((card) => !card).length;
  }

  // Whether a place is free and the problem calls for a card there.
  isWanted(place) {
    const { size, fills } = this.zone(place.zone);
    if (this.cardAt(place)) return false;
    return Boolean(size) || (Boolean(fills) && place.at < this.blanksIn(fills));
  }

  following(place) {
    const places = this.places();
    return places.slice(places.findIndex((other) => samePlace(other, place)) + 1);
  }

  put(card) {
    const { zone, at } = this.cursor;
    this.cards[zone][at] = card;
    const free = this.following(this.cursor).filter((place) => !this.cardAt(place));
    const inTray = !this.zone(zone).size;
    this.cursor = free.find((place) => inTray || this.isWanted(place)) ?? this.cursor;
  }

  // Leaves the place blank and steps on.
  skip() {
    if (!this.zone(this.cursor.zone).size) return;
    const [next] = this.following(this.cursor);
    this.remove(this.cursor);
    this.cursor = this.zone(next.zone).size ? next : this.placesOf(next.zone).at(-1);
  }

  // Like Backspace in a text: takes this card or, on a free place, steps back and takes that one.
  erase() {
    if (!this.cardAt(this.cursor)) {
      const places = this.places();
      const index = places.findIndex((place) => samePlace(place, this.cursor));
      this.cursor = places[Math.max(index - 1, 0)];
    }
    this.remove(this.cursor);
  }

  remove({ zone, at }) {
    this.cards[zone][at] = null;
    this.closeUp();
  }

  swap(from, to) {
    const [moved, displaced] = [this.cardAt(from), this.cardAt(to)];
    this.cards[to.zone][to.at] = moved;
    this.cards[from.zone][from.at] = displaced;
    this.closeUp();
    this.cursor = this.placeOf(moved ?? displaced) ?? this.cursor;
  }

  closeUp() {
    for (const { name, size } of this.zones) {
      if (!size) this.cards[name] = this.cards[name].filter(Boolean);
    }
  }

  // A zone in the site's plainest notation. Only a grid needs its blanks written down.
  textOf(name) {
    const { columns } = this.zone(name);
    const cards = this.cards[name];
    if (!columns) return cards.filter(Boolean).join(" ");
    if (!Object.values(this.cards).flat().some(Boolean)) return "";
    return Array.from({ length: cards.length / columns }, (_, row) =>
      cards.slice(row * columns, (row + 1) * columns).map((card) => card ?? "--").join(" "),
    ).join("\n");
  }
}

export function samePlace(one, other) {
  return one.zone === other.zone && one.at === other.at;
}
