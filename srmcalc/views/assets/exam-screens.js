// The screens of an exam: its start, its questions, its marks and its review.
/* global element, examPaper, counted, paragraph, button, link, actions, MAIN */
/* global onAClock, picker, byTopic */
/* exported ExamScreens */

const EXAM_LENGTHS = [5, 10, 20, 35];

class ExamScreens {
  constructor(app) {
    const { questions, progress, exam } = app;
    Object.assign(this, { app, questions, progress, exam });
  }

  /** The exam's screen for one of its questions; or with no number, that for the whole exam. */
  screen(number) {
    const { state, isUnderWay } = this.exam;
    const item = state?.items[number - 1];
    if (isUnderWay) return item ? this.question(state, number) : this.overview(state);
    if (item) return this.review(state, number);
    return state
      ? [...this.results(state), element("h2", {}, "Another exam"), ...this.newExam()]
      : ["Timed exam", ...this.newExam()];
  }

  newExam() {
    const seconds = Number(this.app.bank.dataset.seconds);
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
      this.app.practiceScreens.turn = null;
      if (!this.exam.isUnderWay)
        this.exam.begin(examPaper(this.questions, this.progress, Number(length.value)), seconds);
      this.app.go("#exam/1");
    };
    const others = this.exam.thoseOfOtherPages;
    const forget = () => {
      others.forEach((name) => this.progress.shelf.remove(name));
      this.app.show(true);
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

  question({ items }, number) {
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
      this.app.go(next);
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
      this.app.show();
    };
    const grid = this.grid(items, ({ chosen, isFlagged }) => [
      chosen ? "answered" : "",
      `${chosen}${isFlagged ? " ⚑" : ""}`,
      `${chosen ? `answered ${chosen}` : "not answered"}${isFlagged ? ", flagged" : ""}`,
    ]);
    const counts = paragraph(
      `${items.length - open} answered, ${open} not answered, ${flagged} flagged.`,
    );
    return ["Your paper", counts, grid, actions(button("Finish and mark", finish, MAIN))];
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
}
