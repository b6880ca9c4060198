// The practice page. The address after # says which screen is shown, so Back and reload work.
/* global element, Progress, Question, Exam, shrinkToFit, button, onAClock, PracticeScreens */
/* global ExamScreens, progressScreen */

document.documentElement.className = "scripted"; // At once, so that the bank is never laid out.

class App {
  constructor(bank) {
    this.bank = bank;
    this.questions = [...bank.querySelectorAll("article")].map((article) => new Question(article));
    this.notSaving = element("p", { role: "alert", class: "notice" });
    this.progress = new Progress((isSaving) => {
      this.notSaving.textContent = isSaving
        ? ""
        : "This browser is not saving your progress. To keep it, save it to a file under Progress.";
    });
    this.exam = new Exam(this.progress, this.questions);
    this.practiceScreens = new PracticeScreens(this);
    this.examScreens = new ExamScreens(this);
    this.main = element("main");
    this.clock = element("span", { role: "timer", class: "clock" });
    document.body.append(this.header(), this.main);
    addEventListener("hashchange", () => this.show());
    addEventListener("resize", () => shrinkToFit(this.main));
    addEventListener("keydown", (event) => this.chooseByKey(event));
    this.progress.shelf.watch(() => this.catchUp());
    setInterval(() => this.tick(), 500);
    this.show();
  }

  header() {
    const sheet = this.bank.querySelector("#formula-sheet").cloneNode(true);
    const close = button("Close", () => dialog.close(), { class: "close" });
    const dialog = element("dialog", { "aria-label": "Formula sheet" }, close, sheet);
    sheet.removeAttribute("id");
    const open = () => {
      dialog.showModal();
      shrinkToFit(dialog);
    };
    const places = { Practise: "#", Exam: "#exam", Progress: "#progress" };
    this.tabs = Object.entries(places).map(([text, href]) => element("a", { href }, text));
    const nav = element(
      "nav",
      {},
      this.tabs,
      button("Formulas", open, { "aria-haspopup": "dialog" }),
    );
    return element("header", {}, nav, this.clock, this.notSaving, dialog);
  }

  /** Draw the screen that the address names. Unless it is only a redraw, start at its heading. */
  show(isARedraw = false) {
    const [name, ...details] = location.hash.slice(1).split("/");
    const screens = new Map([
      ["practice", () => this.practiceScreens.practice(...details)],
      ["exam", () => this.examScreens.screen(Number(details[0]))],
      ["progress", () => progressScreen(this)],
    ]);
    const [title, ...body] = (screens.get(name) ?? (() => this.practiceScreens.home()))();
    const heading = element("h1", { tabindex: "-1" }, title);
    this.main.replaceChildren(element("div", {}, heading, body.flat()));
    const tab = ["exam", "progress"].includes(name) ? `#${name}` : "#";
    for (const one of this.tabs) one.ariaCurrent = one.getAttribute("href") === tab ? "page" : null;
    shrinkToFit(this.main);
    this.tick();
    if (isARedraw) return;
    scrollTo(0, 0);
    heading.focus({ preventScroll: true });
  }

  /** Take in what another tab has done. */
  catchUp() {
    this.progress.read();
    if (/^#(exam|progress)/.test(location.hash)) this.show(true);
  }

  /** Show the time that is left in an exam, and end it when there is none. */
  tick() {
    if (this.exam.isUnderWay && !this.exam.millisecondsLeft) {
      this.exam.finish();
      if (location.hash.startsWith("#exam")) this.go("#exam");
    }
    const left = this.exam.isUnderWay && onAClock(this.exam.millisecondsLeft);
    this.clock.textContent = left ? `${left} left in the exam` : "";
  }

  go(hash) {
    if (location.hash === hash) this.show();
    else location.hash = hash;
  }

  chooseByKey({ key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || document.querySelector("dialog[open]")) return;
    const radios = [...this.main.querySelectorAll("[name=option]:enabled")];
    const radio = radios.find((one) => one.value === key.toUpperCase());
    radio?.focus();
    radio?.click();
  }
}

addEventListener("DOMContentLoaded", () => new App(document.querySelector("#bank")));
