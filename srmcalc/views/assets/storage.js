"use strict";
// What the browser keeps, and the few tools that the practice page and a sheet share.
/* exported Shelf, element, download, randomName */

/**
 * Records kept in the browser, each as JSON under a key of its own, so that two tabs never write
 * over each other. A record that the browser refuses stays in memory, and is offered again later.
 */
class Shelf {
  constructor(prefix, onSavingChanged) {
    this.prefix = prefix;
    this.onSavingChanged = onSavingChanged;
    this.unsaved = new Map();
  }

  /** Every key in the browser's storage. There are none if storage is refused. */
  static storedKeys() {
    try {
      return Object.keys(localStorage);
    } catch {
      return [];
    }
  }

  names(start) {
    const own = Shelf.storedKeys().filter((key) => key.startsWith(this.prefix));
    const names = [...own.map((key) => key.slice(this.prefix.length)), ...this.unsaved.keys()];
    return [...new Set(names)].filter((name) => name.startsWith(start));
  }

  /** A record, or null if there is none or it cannot be read. */
  get(name) {
    try {
      return JSON.parse(this.unsaved.get(name) ?? localStorage.getItem(this.prefix + name));
    } catch {
      return null;
    }
  }

  set(name, record) {
    this.unsaved.set(name, JSON.stringify(record));
    for (const [own, text] of this.unsaved) {
      try {
        localStorage.setItem(this.prefix + own, text);
        this.unsaved.delete(own);
      } catch {
        // The records that are left in `unsaved` tell the page to say so.
      }
    }
    this.onSavingChanged(this.unsaved.size === 0);
  }

  remove(name) {
    this.unsaved.delete(name);
    if (Shelf.storedKeys().includes(this.prefix + name))
      localStorage.removeItem(this.prefix + name);
  }

  /** Call `listener` when another tab changes a record. */
  watch(listener) {
    addEventListener("storage", (event) => {
      if (event.key === null || event.key.startsWith(this.prefix)) listener();
    });
  }
}

/** A new element. A child that is a string is always text, and never markup. */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made[name] = value;
    else if (value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function randomName() {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("");
}
