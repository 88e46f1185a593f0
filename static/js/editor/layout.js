// Where the cards lie: named zones of places, and a cursor. It knows nothing of poker or the page.
//
// A place holds a card ("QS"), null, or `{ text }` where the server could read no card. A zone with
// a `size` has that many places, and more while it holds too many cards. A zone without one is a
// tray: its cards close up, and one free place follows them.
//
// `cards[name]` lists a zone's places. It is null for a closed zone, whose text the table cannot
// show and so must leave alone, and undefined for an optional zone that is not in play.

export const isCard = (content) => typeof content === "string";
export const samePlace = (one, other) => one.zone === other.zone && one.at === other.at;

export class Layout {
  cards = {};
  deck = new Set();
  cursor = null;
  resting = false; // The cursor has nowhere to go, so no card may replace the one under it.

  constructor(zones) {
    this.zones = zones;
  }

  zone(name) {
    return this.zones.find((zone) => zone.name === name);
  }

  zonesInPlay() {
    return this.zones.filter(({ name }) => this.cards[name] !== undefined);
  }

  placesOf(name) {
    const { size } = this.zone(name);
    const held = this.cards[name]?.length ?? size ?? 0;
    return Array.from({ length: size === undefined ? held + 1 : held }, (_, at) => ({ zone: name, at }));
  }

  places() {
    return this.zonesInPlay().flatMap(({ name }) => this.placesOf(name));
  }

  following(place) {
    const places = this.places();
    return places.slice(places.findIndex((other) => samePlace(other, place)) + 1);
  }

  cardAt({ zone, at }) {
    return this.cards[zone]?.[at] ?? null;
  }

  placeOf(card) {
    return this.places().find((place) => this.cardAt(place) === card);
  }

  cardsIn(name) {
    return (this.cards[name] ?? []).filter(isCard);
  }

  blanksIn(name) {
    return (this.cards[name] ?? []).filter((content) => !content).length;
  }

  isLocked({ zone, at }) {
    return !this.cards[zone] || this.zone(zone).locked.includes(at);
  }

  isFree(place) {
    return !this.cardAt(place) && !this.isLocked(place);
  }

  // Why what lies at a place cannot stay there, or null.
  faultAt(place) {
    const content = this.cardAt(place);
    if (!content) return null;
    if (place.at >= this.zone(place.zone).size) return "one too many";
    if (!isCard(content)) return content.text ? "not a card" : "missing";
    if (!this.deck.has(content)) return "not in this deck";
    return Object.values(this.cards).flat().filter((other) => other === content).length > 1 ? "here twice" : null;
  }

  // The first place to mend. Of two alike, that is the later.
  firstFault() {
    const faulty = this.places().filter((place) => this.faultAt(place));
    const recurs = (place, index) => faulty.slice(index + 1).some((other) => this.cardAt(other) === this.cardAt(place));
    return faulty.find((place, index) => !recurs(place, index));
  }

  // Whether the next card belongs at a place. A grid's blanks are meant once anything follows them.
  isWanted(place) {
    const { name, size, fills } = this.zone(place.zone);
    if (!this.isFree(place)) return false;
    if (size === undefined) return Boolean(fills) && place.at < this.blanksIn(fills);
    const tray = this.zones.find((zone) => zone.fills === name);
    return !tray || !(this.cards[tray.name]?.length || this.cards[name].slice(place.at).some(Boolean));
  }

  select(place) {
    this.cursor = place;
    this.resting = false;
  }

  // Puts the cursor where there is most need of it, looking at the zone `first` before the others.
  seek(first = this.trayInWaiting()?.name) {
    const places = this.places();
    const wanted = [...places.filter(({ zone }) => zone === first), ...places].find((place) => this.isWanted(place));
    this.goTo(this.firstFault() ?? wanted);
  }

  // The tray of a grid that has been laid out down to its last row.
  trayInWaiting() {
    return this.zones.find(({ fills }) => fills && this.cards[fills]?.slice(-this.zone(fills).columns).some(Boolean));
  }

  goTo(place) {
    if (place) return this.select(place);
    const places = this.places();
    this.cursor = places.find((other) => this.cursor && samePlace(other, this.cursor)) ?? places[0];
    this.resting = true;
  }

  // Replaces the zones that `cards` names.
  load(cards) {
    Object.assign(this.cards, structuredClone(cards));
    this.closeUp();
    this.seek();
  }

  clear() {
    const kept = (place) => (this.isLocked(place) ? this.cardAt(place) : null);
    this.load(Object.fromEntries(this.zonesInPlay().map(({ name }) => [name, this.placesOf(name).map(kept)])));
  }

  put(card) {
    const { zone, at } = this.cursor;
    const mending = this.faultAt(this.cursor);
    this.cards[zone][at] = card;
    if (mending) this.seek();
    else this.advance();
  }

  advance() {
    const { name, fills } = this.zone(this.cursor.zone);
    const following = this.following(this.cursor);
    const beside = !fills && following[0]?.zone === name && this.isFree(following[0]);
    this.goTo(beside ? following[0] : following.find((place) => this.isWanted(place)));
  }

  // Several cards at the cursor. A grid takes them cell by cell, and any other zone in its free places.
  insert(contents) {
    const { zone, at } = this.cursor;
    const held = this.cards[zone];
    let next = this.zone(zone).columns ? at : 0;
    for (const content of contents) {
      while (this.isLocked({ zone, at: next }) || (held[next] && !this.zone(zone).columns)) next += 1;
      held[next++] = content;
    }
    this.closeUp();
    this.cursor = { zone, at: Math.min(next, this.cards[zone].length) - 1 };
    if (this.firstFault()) this.seek();
    else this.advance();
  }

  // Steps on. A card stays where it is; what is no card gives way to a blank.
  skip() {
    const { zone, at } = this.cursor;
    if (this.cardAt(this.cursor) && !isCard(this.cardAt(this.cursor))) {
      this.remove(this.cursor);
      return this.seek();
    }
    const [next] = this.following({ zone, at });
    const entersTray = next && next.zone !== zone && this.zone(next.zone).size === undefined;
    this.goTo(entersTray ? this.placesOf(next.zone).at(-1) : next);
  }

  // Like Backspace in a text: takes this card or, on a free place, steps back and takes that one.
  erase() {
    if (!this.cardAt(this.cursor)) {
      const places = this.places();
      this.cursor = places[Math.max(places.findIndex((place) => samePlace(place, this.cursor)) - 1, 0)];
    }
    this.remove(this.cursor);
  }

  remove(place) {
    if (!this.isLocked(place)) this.cards[place.zone][place.at] = null;
    this.closeUp();
    this.select(this.placesOf(place.zone)[place.at] ?? this.placesOf(place.zone).at(-1) ?? this.places()[0]);
  }

  swap(from, to) {
    if (this.isLocked(from) || this.isLocked(to)) return;
    const [moved, displaced] = [this.cardAt(from), this.cardAt(to)];
    this.cards[to.zone][to.at] = moved;
    this.cards[from.zone][from.at] = displaced;
    this.closeUp();
    this.select(this.cardAt(to) === moved ? to : (this.placeOf(moved) ?? this.places()[0]));
  }

  closeUp() {
    for (const { name, size, columns } of this.zones) {
      let held = this.cards[name];
      if (!held) continue;
      if (!columns && held.length > size) held = held.filter(Boolean);
      const fixed = Array.from({ length: size ?? 0 }, (_, at) => held[at] ?? null);
      this.cards[name] = [...fixed, ...held.slice(fixed.length).filter(Boolean)];
    }
  }

  // A zone as plain text, mistakes and all. Only a grid needs its blanks written down.
  textOf(name, blank) {
    const { size, columns } = this.zone(name);
    const line = (contents) => contents.map((content) => content?.text ?? content ?? blank).filter(Boolean).join(" ");
    const held = this.cards[name];
    if (!columns) return line(held.filter(Boolean));
    if (!Object.values(this.cards).flat().some(Boolean)) return "";
    const starts = Array.from({ length: size / columns }, (_, row) => row * columns);
    return starts.map((start, row) => line(held.slice(start, starts[row + 1]))).join("\n");
  }
}
