// The practice page's screens. The address after # says which is shown, so Back and reload work.
/* global element, download, Progress, Question, Exam, nextQuestion, nextRepeat, examPaper, shrinkToFit */

document.documentElement.className = "scripted"; // At once, so that the bank is never laid out.

const LEVELS = { 1: "1, easy", 2: "2, medium", 3: "3, hard" };
const EXAM_LENGTHS = [5, 10, 20, 35];
const MISTAKES_LISTED = 5;
const EVERY = "all";

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
const paragraph = (...children) => element("p", {}, ...children);
const button = (text, onclick, more = {}) =>
  element("button", { type: "button", onclick, ...more }, text);
const link = (text, href, more = {}) => element("a", { href, class: "button", ...more }, text);
const actions = (...children) => element("div", { class: "actions" }, ...children);
const MAIN = { class: "button main" };

function onAClock(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** A labelled list to pick from. `choices` holds each value with its text. */
function picker(label, choices, chosen) {
  const options = choices.map(([value, text]) =>
    element("option", { value, selected: String(value) === String(chosen) }, text),
  );
  const select = element("select", {}, options);
  return [element("label", { class: "picker" }, element("span", {}, label), select), select];
}

/** A table of each topic's share of right answers. */
function byTopic(answers) {
  const topics = [...new Set(answers.map((answer) => answer.topic))].sort();
  const rows = topics.map((topic) => {
    const own = answers.filter((answer) => answer.topic === topic);
    const right = own.filter((answer) => answer.isRight).length;
    const share = `${Math.round((100 * right) / own.length)}%`;
    const bar = element("span", { class: "bar" }, element("span", { style: `width: ${share}` }));
    const cells = [`${right} of ${own.length}`, bar, share].map((cell) => element("td", {}, cell));
    return element("tr", {}, element("th", { scope: "row" }, capitalised(topic)), cells);
  });
  const headings = [element("th", {}, "Topic"), element("th", { colspan: 3 }, "Right")];
  return element("table", { class: "topics" }, element("tr", {}, headings), rows);
}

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
    this.turn = null; // The question that practice is on, and what has been done with it.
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
    return element("header", {}, nav, this.notSaving, dialog);
  }

  /** Draw the screen that the address names. Unless it is only a redraw, start at its heading. */
  show(isARedraw = false) {
    const [name, ...details] = location.hash.slice(1).split("/");
    if (this.exam.isUnderWay && !this.exam.millisecondsLeft) this.exam.finish();
    const screens = new Map([
      ["practice", () => this.practice(...details)],
      ["exam", () => this.examScreen(Number(details[0]))],
      ["progress", () => this.progressScreen()],
    ]);
    const [title, ...body] = (screens.get(name) ?? (() => this.home()))();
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

  tick() {
    if (!this.clock.isConnected || !this.exam.isUnderWay) return;
    this.clock.textContent = `${onAClock(this.exam.millisecondsLeft)} left`;
    if (!this.exam.millisecondsLeft) this.go("#exam");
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

  home() {
    const topics = [...new Set(this.questions.map((one) => one.topic))].sort();
    const levels = [...new Set(this.questions.map((one) => one.level))].sort();
    const [, lastTopic, lastLevel] = this.turn?.choice.split("/") ?? [];
    const everyTopic = [[EVERY, "All topics"], ...topics.map((one) => [one, capitalised(one)])];
    const everyLevel = [[EVERY, "All levels"], ...levels.map((one) => [one, LEVELS[one]])];
    const [topicField, topic] = picker("Topic", everyTopic, lastTopic);
    const [levelField, level] = picker("Level", everyLevel, lastLevel);
    const seen = new Set(this.progress.answers.map((answer) => answer.question));
    const unseen = this.questions.filter((one) => !seen.has(one.name)).length;
    const start = () => this.go(`#practice/${topic.value}/${level.value}`);
    return [
      [...this.bank.querySelector("h1").cloneNode(true).childNodes],
      paragraph(
        `${counted(this.questions.length, "question")}. You have seen ${this.questions.length - unseen}.`,
      ),
      this.exam.isUnderWay &&
        paragraph("You have an exam under way. ", element("a", { href: "#exam" }, "Go back to it")),
      topicField,
      levelField,
      actions(button("Start practising", start, MAIN)),
      this.whatCannotBeRead(),
      element("p", { class: "small" }, this.bank.querySelector("#warning").textContent),
    ];
  }

  whatCannotBeRead() {
    const { damaged, hasAnotherVersion } = this.progress;
    const notes = [
      damaged && `${counted(damaged, "saved answer")} cannot be read. Nothing has been removed.`,
      hasAnotherVersion &&
        "This browser also holds progress from a newer page, which is left as it is.",
    ];
    return notes.filter(Boolean).map((note) => element("p", { class: "notice" }, note));
  }

  /** `repeats` is "missed" or "all" once a student has chosen to see questions again. */
  practice(topic = EVERY, level = EVERY, repeats = "") {
    const choice = `#practice/${topic}/${level}`;
    const inTheExam = new Set(
      this.exam.isUnderWay ? this.exam.state.items.map((one) => one.name) : [],
    );
    const onTheTopic = this.questions.filter(
      (one) => [EVERY, one.topic].includes(topic) && !inTheExam.has(one.name),
    );
    const atTheLevel = onTheTopic.filter((one) => [EVERY, String(one.level)].includes(level));
    if (this.turn?.choice !== choice || !this.turn.question) {
      const question =
        nextQuestion(onTheTopic, atTheLevel, this.progress) ??
        (repeats ? nextRepeat(atTheLevel, this.progress, repeats === "missed") : null);
      this.turn = { choice, question, chosen: "", hints: 0, isMarked: false };
    }
    if (!this.turn.question) return this.runOut(choice, atTheLevel);
    const { question, isMarked } = this.turn;
    const title = `${capitalised(question.topic)}, level ${question.level}`;
    return [title, ...(isMarked ? this.marked(this.turn) : this.unmarked(this.turn))];
  }

  unmarked(turn) {
    const { question } = turn;
    const hints = element(
      "ol",
      { class: "hints", "aria-live": "polite" },
      question.hints.slice(0, turn.hints),
    );
    const hint = button("Hint", () => {
      hints.append(question.hints[turn.hints++] ?? "");
      shrinkToFit(hints);
      hints.lastElementChild?.scrollIntoView({ block: "nearest" });
      countHints();
    });
    const countHints = () => {
      const isSpent = turn.hints >= question.hints.length;
      hint.textContent = isSpent ? "No more hints" : "Hint";
      hint.ariaDisabled = String(isSpent);
    };
    const mark = (chosen) => {
      Object.assign(turn, { chosen, isMarked: true });
      this.progress.record(question, chosen);
      this.show(true);
      this.main.querySelector(".verdict").focus();
    };
    const check = element("button", { ...MAIN, disabled: !turn.chosen }, "Check");
    const choose = (letter) => {
      turn.chosen = letter;
      check.disabled = false;
    };
    const onsubmit = (event) => {
      event.preventDefault();
      mark(turn.chosen);
    };
    countHints();
    const controls = actions(
      hint,
      button("Skip", () => mark("")),
      check,
    );
    const isAgain = this.progress.misses.some((miss) => miss.family === question.family);
    return [
      isAgain && element("p", { class: "small" }, "You missed one like this before."),
      element("form", { onsubmit }, question.asked(turn.chosen, choose), hints, controls),
    ];
  }

  marked({ question, chosen }) {
    const next = () => {
      this.turn.question = null;
      this.show();
    };
    const verdict = question.verdict(chosen);
    verdict.onkeydown = ({ key }) => key === "Enter" && next();
    return [
      question.asked(chosen),
      verdict,
      question.working,
      actions(button("Next question", next, MAIN)),
    ];
  }

  runOut(choice, questions) {
    if (!questions.length) {
      return [
        "No questions",
        paragraph("This file has none on that topic at that level."),
        actions(link("Choose again", "#", MAIN)),
      ];
    }
    const missed = new Set(this.progress.misses.map((answer) => answer.family));
    const hasMisses = questions.some((question) => missed.has(question.family));
    return [
      "The questions have run out",
      paragraph(
        `You have seen the ${counted(questions.length, "question")} that this file has for your choice. A newly made page will have fresh numbers.`,
      ),
      actions(
        link("Choose again", "#"),
        link("Repeat them all", `${choice}/all`, hasMisses ? {} : MAIN),
        hasMisses && link("Repeat the missed", `${choice}/missed`, MAIN),
      ),
    ];
  }

  /** The exam's screen for one of its questions; or with no number, that for the whole exam. */
  examScreen(number) {
    const { state, isUnderWay } = this.exam;
    const item = state?.items[number - 1];
    if (isUnderWay) return item ? this.examQuestion(state, number) : this.overview(state);
    if (item) return this.review(state, number);
    return state
      ? [...this.results(state), element("h2", {}, "Another exam"), ...this.newExam()]
      : ["Timed exam", ...this.newExam()];
  }

  newExam() {
    const seconds = Number(this.bank.dataset.seconds);
    const lengths = [
      ...new Set(EXAM_LENGTHS.map((length) => Math.min(length, this.questions.length))),
    ];
    const described = (length) => [
      length,
      `${counted(length, "question")} in ${(length * seconds) / 60} minutes`,
    ];
    const [field, length] = picker("Length", lengths.map(described), 10);
    const begin = () => {
      this.progress.read();
      this.turn = null;
      if (!this.exam.isUnderWay)
        this.exam.begin(examPaper(this.questions, this.progress, Number(length.value)), seconds);
      this.go("#exam/1");
    };
    const others = this.exam.thoseOfOtherPages;
    const forget = () => {
      others.forEach((name) => this.progress.shelf.remove(name));
      this.show(true);
    };
    return [
      paragraph(
        "There are no hints, and the marks come at the end. You can flag questions and move among them. The clock runs on if you close the page.",
      ),
      this.exam.isDamaged &&
        element(
          "p",
          { class: "notice" },
          "The saved exam cannot be read. A new one will replace it.",
        ),
      others.length > 0 &&
        element(
          "p",
          { class: "notice" },
          "An exam that was begun on another page is unfinished. Open that page to go on with it. ",
          button("Forget it", forget),
        ),
      field,
      element("div", { class: "buttons" }, button("Start the exam", begin, MAIN)),
    ];
  }

  examQuestion({ items }, number) {
    const [item, place] = [items[number - 1], number - 1];
    const flag = button(
      "Flag",
      () => {
        flag.ariaPressed = String(flag.ariaPressed !== "true");
        this.exam.change(place, { isFlagged: flag.ariaPressed === "true" });
      },
      { "aria-pressed": String(item.isFlagged) },
    );
    const next = number < items.length ? `#exam/${number + 1}` : "#exam";
    const onsubmit = (event) => {
      event.preventDefault();
      this.go(next);
    };
    const question = this.exam
      .question(item)
      .asked(item.chosen, (chosen) => this.exam.change(place, { chosen }));
    const controls = actions(
      number > 1 && link("Back", `#exam/${number - 1}`),
      flag,
      link("List", "#exam", { "aria-label": "List of questions" }),
      element("button", MAIN, "Next"),
    );
    return [
      `Question ${number} of ${items.length}`,
      this.clock,
      element("form", { onsubmit }, question, controls),
    ];
  }

  /** A link to each of an exam's questions, with the sign and the words that `describe` gives it. */
  grid(items, describe) {
    const links = items.map((item, place) => {
      const [kind, sign, words] = describe(item);
      const about = { class: `button ${kind}`, "aria-label": `Question ${place + 1}: ${words}` };
      return element("li", {}, link(`${place + 1} ${sign}`, `#exam/${place + 1}`, about));
    });
    return element("ol", { class: "grid" }, links);
  }

  overview({ items }) {
    const open = items.filter((item) => !item.chosen).length;
    const flagged = items.filter((item) => item.isFlagged).length;
    const finish = () => {
      if (open && !confirm(`Finish with ${counted(open, "question")} not answered?`)) return;
      this.exam.finish();
      this.show();
    };
    const grid = this.grid(items, ({ chosen, isFlagged }) => [
      chosen ? "answered" : "",
      `${chosen}${isFlagged ? " ⚑" : ""}`,
      `${chosen ? `answered ${chosen}` : "not answered"}${isFlagged ? ", flagged" : ""}`,
    ]);
    const counts = paragraph(
      `${items.length - open} answered, ${open} not answered, ${flagged} flagged.`,
    );
    return [
      "Your paper",
      this.clock,
      counts,
      grid,
      actions(button("Finish and mark", finish, MAIN)),
    ];
  }

  results({ items, began, ends, finished }) {
    const isRight = (item) => item.chosen === this.exam.question(item).right;
    const answers = items.map((item) => ({
      topic: this.exam.question(item).topic,
      isRight: isRight(item),
    }));
    const time =
      finished >= ends
        ? "Time ran out."
        : `You took ${onAClock(finished - began)} of ${onAClock(ends - began)}.`;
    return [
      `${items.filter(isRight).length} of ${items.length} right`,
      paragraph(time),
      byTopic(answers),
      element("h2", {}, "Review"),
      this.grid(items, (item) =>
        isRight(item) ? ["right", "✓", "right"] : ["wrong", "✗", "missed"],
      ),
    ];
  }

  review({ items }, number) {
    const item = items[number - 1];
    const question = this.exam.question(item);
    const controls = actions(
      number > 1 && link("Back", `#exam/${number - 1}`),
      link("Marks", "#exam"),
      number < items.length && link("Next", `#exam/${number + 1}`, MAIN),
    );
    const title = `Review: question ${number} of ${items.length}`;
    return [
      title,
      question.asked(item.chosen),
      question.verdict(item.chosen),
      question.working,
      controls,
    ];
  }

  progressScreen() {
    const answered = this.progress.answers.filter((answer) => answer.chosen);
    const families = new Set(this.questions.map((question) => question.family));
    const waiting = this.progress.misses.filter((miss) => families.has(miss.family)).length;
    const mistakes = this.progress.mistakes
      .slice(0, MISTAKES_LISTED)
      .map(({ summary, times }) =>
        element("li", {}, `You ${summary} (${times === 1 ? "once" : `${times} times`}).`),
      );
    const status = element("p", { role: "status", tabindex: "-1", id: "loaded" });
    const chooser = element("input", { type: "file", hidden: true });
    chooser.onchange = async () => {
      const news = await this.progress.load(chooser.files[0]);
      this.show(true);
      Object.assign(this.main.querySelector("#loaded"), { textContent: news }).focus();
    };
    const save = () => download("srmcalc-progress.json", this.progress.asText());
    return [
      "Progress",
      paragraph(
        `${counted(answered.length, "question")} answered.`,
        waiting > 0 && ` Practice will bring back ${waiting} that you missed or skipped.`,
      ),
      answered.length > 0 && byTopic(answered),
      mistakes.length > 0 && [element("h2", {}, "Commonest mistakes"), element("ol", {}, mistakes)],
      element("h2", {}, "Keep a copy"),
      paragraph(
        "Progress is kept in this browser. A file carries it to another, and loading one only ever adds to what is here.",
      ),
      this.whatCannotBeRead(),
      element(
        "div",
        { class: "buttons" },
        button("Save to a file", save),
        button("Load a file", () => chooser.click()),
        chooser,
      ),
      status,
    ];
  }
}

addEventListener("DOMContentLoaded", () => new App(document.querySelector("#bank")));
