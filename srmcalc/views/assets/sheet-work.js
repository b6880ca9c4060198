// What a browser keeps of a homework sheet: each student's work, apart from everyone else's.

/* global Shelf, randomName */
/* exported SheetStore */

/** One student's work on one sheet. A box belongs to one version of its question. */
class Work {
  constructor(store, name) {
    this.store = store;
    this.name = name;
  }

  /** What was typed in a field: a box, or the student's name or id. */
  get(field) {
    const typed = this.store.shelf.get(this.placeOf(field)) ?? this.typedIn030(field);
    return typeof typed === "string" ? typed : "";
  }

  /** When a field was last changed, so that a stale box on one device undoes nothing on another. */
  timeOf(field) {
    return this.store.shelf.get(`${this.placeOf(field)} time`) ?? "";
  }

  set(field, typed, time = new Date().toISOString()) {
    this.store.shelf.set(this.placeOf(field), typed);
    this.store.shelf.set(`${this.placeOf(field)} time`, time);
  }

  placeOf(field) {
    const section = field.closest("section");
    if (!section) return `${this.name} ${field.name || "name"}`;
    const place = [...section.querySelectorAll(".box")].indexOf(field);
    return `${this.name} ${section.dataset.numbers} ${section.dataset.id} ${place}`;
  }

  /** What a sheet from srmcalc 0.3.0 kept. Only a question that it handed out has the same code. */
  typedIn030(field) {
    const { shelf030, sheet, nameIn030 } = this.store;
    if (!sheet && this.name !== nameIn030) return null;
    const section = field.closest("section");
    if (!section) return field.name ? null : shelf030.get("name");
    return shelf030.get([sheet, section.dataset.numbers, field.name].join(" "));
  }
}

class SheetStore {
  constructor(homework, sheet, onSavingChanged) {
    this.sheet = sheet;
    this.shelf = new Shelf(`srmcalc.sheet.v2.${homework}.${sheet}.`, onSavingChanged);
    this.shelf030 = new Shelf("srmcalc.sheet.v1.", onSavingChanged);
    this.nameIn030 = this.shelf030.get("browser");
  }

  /** The work to show first. A sheet for everyone opens empty, unless it is being reloaded. */
  current() {
    if (this.sheet) return this.workOf("own");
    const isReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
    try {
      return this.open((isReloaded && sessionStorage.getItem(this.shelf.prefix)) || randomName());
    } catch {
      return this.open(randomName());
    }
  }

  /** Make this the tab's work, so that it is still there after a reload. */
  open(name) {
    try {
      sessionStorage.setItem(this.shelf.prefix, name);
    } catch {
      // Without it, the work is offered at the top of the sheet like anyone else's.
    }
    return this.workOf(name);
  }

  workOf(name) {
    return new Work(this, name);
  }

  /** Everyone's work that has something in one of these boxes. */
  all(boxes) {
    const names = this.shelf.names("").map((place) => place.split(" ")[0]);
    const works = [...new Set([...names, this.nameIn030])].map((name) => this.workOf(name));
    return works.filter((work) => work.name && boxes.some((box) => work.get(box)));
  }
}
