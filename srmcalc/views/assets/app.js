// The practice page. The address after # says which screen is shown, so Back and reload work.
/* global element, Progress, Question, PracticeScreens, ExamScreens, ExamClock, homeScreen */
/* global lessonScreen, formulasScreen, explorerList, ExplorerScreen, progressScreen */
/* global ignoreSecondTaps, nameTopics */

document.documentElement.className = "scripted"; // At once, so the plain page is never laid out.

const TABS = { Home: "", Explore: "explore", Exam: "exam", Progress: "progress" };
const SCREENS_OF_PROGRESS = ["", "practice", "exam", "progress"];

class App {
  constructor(plain, { questions, topics, ...content }) {
    Object.assign(this, content, { plain });
    nameTopics(topics);
    this.questions = questions.map((record) => new Question(record));
    this.lessons = this.chapters.flatMap((chapter) => chapter.lessons);
    this.notSaving = element("p", { role: "alert", class: "notice" });
    this.progress = new Progress((isSaving) => {
      this.notSaving.textContent = isSaving
        ? ""
        : "This browser is not saving your progress. To keep it, save it to a file under Progress.";
    });
    this.progress.exams.forEach((exam) => exam.takeItsPaperFrom(this.questions));
    this.practiceScreens = new PracticeScreens(this);
    this.examScreens = new ExamScreens(this);
    this.clock = new ExamClock(this);
    this.main = element("main");
    this.hasMoved = false;
    document.body.append(this.header(), this.main);
    addEventListener("popstate", () => this.move());
    addEventListener("keydown", (event) => this.chooseByKey(event));
    ignoreSecondTaps();
    this.progress.shelf.watch(() => this.catchUp());
    this.show();
  }

  header() {
    const places = Object.entries({ ...TABS, Formulas: "formulas" });
    const hasExplorers = Object.keys(this.explorers).length > 0;
    this.tabs = places
      .filter(([, name]) => name !== TABS.Explore || hasExplorers)
      .map(([text, name]) => element("a", { href: `#${name}` }, text));
    return element("header", {}, element("nav", {}, this.tabs), this.clock.parts, this.notSaving);
  }

  get address() {
    return location.hash.slice(1).split("/");
  }

  /** The title and the body of the screen that the address names. */
  screen() {
    const [name, ...details] = this.address;
    const [first] = details;
    if (name === "practice") return this.practiceScreens.screen(...details);
    if (name === "exam") return this.examScreens.screen(...details);
    if (name === "progress") return progressScreen(this);
    if (name === "formulas") return formulasScreen(this);
    if (name === "learn" && this.lessonOn(first)) return lessonScreen(this, this.lessonOn(first));
    if (name !== "explore") return homeScreen(this);
    return Object.hasOwn(this.explorers, first)
      ? new ExplorerScreen(this.explorers[first], details[1]).parts
      : explorerList(this);
  }

  lessonOn(topic) {
    return this.lessons.find((lesson) => lesson.topic === topic);
  }

  /** Draw the screen. Unless it is only a redraw, start at its heading. */
  show(isARedraw = false) {
    this.clock.tick();
    const [title, ...body] = this.screen();
    const heading = element("h1", { tabindex: "-1" }, title);
    this.main.replaceChildren(element("div", {}, heading, body.flat()));
    const own = this.tabs.find((tab) => tab.hash === `#${this.address[0]}`) ?? this.tabs[0];
    for (const tab of this.tabs) tab.ariaCurrent = tab === own ? "page" : null;
    if (isARedraw) return;
    scrollTo(0, 0);
    heading.focus({ preventScroll: true });
  }

  move() {
    this.hasMoved = true;
    this.show();
  }

  /** Go on to a screen. Back then returns to this one, even if their addresses are the same. */
  go(hash) {
    history.pushState(null, "", hash);
    this.move();
  }

  /** Show another screen in place of one that there is no going back to. */
  replace(hash) {
    history.replaceState(null, "", hash);
    this.show();
  }

  /** Take in what another tab has done. */
  catchUp() {
    this.progress.read();
    if (SCREENS_OF_PROGRESS.includes(this.address[0])) this.show(true);
  }

  chooseByKey({ key, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey) return;
    const radios = [...this.main.querySelectorAll("[name=option]:enabled")];
    const radio = radios.find((one) => one.value === key.toUpperCase());
    radio?.focus();
    radio?.click();
  }
}

async function unpacked(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let place = 0; place < binary.length; place++) bytes[place] = binary.charCodeAt(place);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

addEventListener("DOMContentLoaded", async () => {
  try {
    const content = await unpacked(document.getElementById("content").textContent);
    new App(document.getElementById("plain"), content);
  } catch (error) {
    document.documentElement.className = ""; // An old browser can still show the plain page.
    throw error;
  }
});
