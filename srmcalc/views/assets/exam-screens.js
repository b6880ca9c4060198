// The screens of exams: the list of them, and each one's questions, marks and review.
/* global element, Exam, examPaper, counted, paragraph, small, button, buttons, link, actions */
/* global MAIN, onAClock, picker, tally, byTopic, lessonOffer, whatCannotBeRead */
/* exported ExamScreens */

const EXAM_LENGTHS = [5, 10, 20, 35];

/** A marked question's class, sign and words, from its answer in the log. */
function outcomeOf(answer) {
  if (!answer) return ["", "", "not opened"];
  if (!answer.chosen) return ["blank", "–", "blank"];
  return answer.isRight ? ["right", "✓", "right"] : ["wrong", "✗", "wrong"];
}

function scoreOf(exam) {
  return `${tally(exam.answers.filter(Boolean)).right} of ${exam.items.length} right`;
}

function dateOf(exam) {
  return new Date(exam.state.began).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

class ExamScreens {
  constructor(app) {
    Object.assign(this, { app, questions: app.questions, progress: app.progress });
  }

  /** `part` is a question's number, "finish" or "discard"; or nothing, for the whole exam. */
  screen(id, part) {
    const exam = this.progress.exam(id);
    if (!exam) return this.list();
    if (part === "discard") return this.askToDiscard(exam);
    const number = exam.paper?.[Number(part) - 1] && Number(part);
    if (exam.isFinished) return number ? this.review(exam, number) : this.marks(exam);
    if (part === "finish" && exam.isUnderWay) return this.askToFinish(exam);
    return number ? this.question(exam, number) : this.overview(exam);
  }

  list() {
    const cards = this.progress.exams.map((exam) => {
      const about = { "aria-label": `Open the exam of ${dateOf(exam)}` };
      const open = exam.isUnderWay
        ? link("Go back to it", `#exam/${exam.id}`, MAIN)
        : link("Open", `#exam/${exam.id}`, about);
      const title = element("h3", {}, exam.isFinished ? scoreOf(exam) : "Not finished");
      return element("li", { class: "panel" }, title, small(dateOf(exam)), buttons(open));
    });
    return [
      "Timed exam",
      whatCannotBeRead(this.progress),
      !this.progress.examUnderWay && this.newExam(),
      cards.length > 0 && [
        element("h2", {}, "Your exams"),
        element("ul", { class: "cards" }, cards),
      ],
    ];
  }

  newExam() {
    const { seconds } = this.app;
    const lengths = new Set(EXAM_LENGTHS.map((length) => Math.min(length, this.questions.length)));
    const described = (length) => [
      length,
      `${counted(length, "question")} in ${(length * seconds) / 60} minutes`,
    ];
    const [field, length] = picker("Length", [...lengths].map(described), 10);
    const begin = () => {
      this.progress.read();
      const paper = examPaper(this.questions, this.progress, Number(length.value));
      const id = this.progress.examUnderWay?.id ?? Exam.begin(this.progress, paper, seconds);
      this.app.go(`#exam/${id}/1`);
    };
    const rules = paragraph(
      "There are no hints, and the marks come at the end. You can flag questions and move among them. The clock runs on if you close the page.",
    );
    return element(
      "div",
      { class: "panel" },
      rules,
      field,
      buttons(button("Start the exam", begin, MAIN)),
    );
  }

  question(exam, number) {
    const [place, address] = [number - 1, `#exam/${exam.id}`];
    exam.change(place, { isOpened: true });
    const { chosen, isFlagged } = exam.items[place];
    const toggleFlag = () => {
      const isFlagged = flag.getAttribute("aria-pressed") !== "true";
      flag.setAttribute("aria-pressed", String(isFlagged));
      exam.change(place, { isFlagged });
    };
    const flag = button("Flag", toggleFlag, { "aria-pressed": String(Boolean(isFlagged)) });
    const onsubmit = (event) => {
      event.preventDefault();
      this.app.go(number < exam.items.length ? `${address}/${number + 1}` : address);
    };
    const asked = exam.paper[place].asked(chosen, (chosen) => exam.change(place, { chosen }));
    const others = [
      number > 1 && link("‹", `${address}/${number - 1}`, { "aria-label": "Previous question" }),
      flag,
      link("List", address, { "aria-label": "List of questions" }),
    ];
    const controls = actions(others, element("button", MAIN, "Next"));
    const title = `Question ${number} of ${exam.items.length}`;
    return [title, element("form", { onsubmit }, asked, controls)];
  }

  /** Each of an exam's questions, with the class, sign and words that `describe` gives it. */
  grid(exam, describe) {
    const cells = exam.items.map((item, place) => {
      const [kind, sign, words] = describe(item, place);
      const label = `Question ${place + 1}: ${words}${item.isFlagged ? ", flagged" : ""}`;
      const about = { class: `button ${kind}`, "aria-label": label };
      const text = [place + 1, sign, item.isFlagged && "⚑"].filter(Boolean).join(" ");
      const address = Boolean(exam.paper) && `#exam/${exam.id}/${place + 1}`;
      return element("li", {}, link(text, address, about));
    });
    return element("ol", { class: "grid" }, cells);
  }

  standing({ items }) {
    const open = items.filter((item) => !item.chosen).length;
    const flagged = items.filter((item) => item.isFlagged).length;
    return paragraph(`${items.length - open} answered, ${open} not answered, ${flagged} flagged.`);
  }

  overview(exam) {
    const grid = this.grid(exam, ({ chosen }) =>
      chosen ? ["answered", chosen, `answered ${chosen}`] : ["", "", "not answered"],
    );
    const discard = link("Discard", `#exam/${exam.id}/discard`);
    const onwards = exam.isUnderWay
      ? actions([discard], link("Finish", `#exam/${exam.id}/finish`, MAIN))
      : [
          paragraph("An older page began this exam, and only that page can finish it."),
          buttons(discard),
        ];
    return ["Your paper", this.standing(exam), grid, onwards];
  }

  /** A question that must be answered away from the foot of the screen, where a second tap falls. */
  asking(exam, title, explanation, yes) {
    const no = button("No, go back", () => this.app.replace(`#exam/${exam.id}`), MAIN);
    return [title, element("div", { class: "panel" }, explanation, buttons(yes)), actions([], no)];
  }

  askToFinish(exam) {
    const finish = () => {
      exam.finish();
      this.app.replace(`#exam/${exam.id}`);
    };
    const explanation = [this.standing(exam), paragraph("No answer can be changed afterwards.")];
    return this.asking(exam, "Finish the exam?", explanation, button("Finish and mark", finish));
  }

  askToDiscard(exam) {
    const discard = () => {
      exam.discard();
      this.app.replace("#exam");
    };
    const explanation = paragraph(
      exam.isFinished
        ? "Its marks and its review will be gone. Its answers will still count under Progress."
        : "Its answers will be gone, and will not be marked.",
    );
    return this.asking(exam, "Discard this exam?", explanation, button("Discard it", discard));
  }

  marks(exam) {
    if (exam.state.isNews) exam.save({ isNews: false });
    const { began, ends, finished } = exam.state;
    const { answers } = exam;
    const given = answers.filter(Boolean);
    const { right, wrong, blank } = tally(given);
    const unopened = answers.length - given.length;
    const time = exam.ranOutOfTime
      ? element("p", { class: "notice", role: "alert" }, "Time ran out.")
      : paragraph(`You took ${onAClock(finished - began)} of ${onAClock(ends - began)}.`);
    return [
      scoreOf(exam),
      small(dateOf(exam)),
      time,
      paragraph(
        `${right} right, ${wrong} wrong, ${blank} blank`,
        unopened ? `, ${unopened} not opened.` : ".",
      ),
      given.length > 0 && byTopic(given),
      element("h2", {}, "Review"),
      !exam.paper && paragraph("An older page set this exam, and did not keep its questions."),
      this.grid(exam, (_, place) => outcomeOf(answers[place])),
      buttons(link("All exams", "#exam"), link("Discard", `#exam/${exam.id}/discard`)),
    ];
  }

  review(exam, number) {
    const [place, address] = [number - 1, `#exam/${exam.id}`];
    exam.note(place, { isOpened: true }); // Its answer has now been seen.
    const question = exam.paper[place];
    const { chosen = "", isRight = false } = exam.answers[place] ?? {};
    const others = [
      number > 1 && link("‹", `${address}/${number - 1}`, { "aria-label": "Previous question" }),
      link("Marks", address),
    ];
    const isLast = number === exam.items.length;
    return [
      `Review: question ${number} of ${exam.items.length}`,
      exam.items[place].isFlagged && small("You flagged this question."),
      !exam.answers[place] && small("You did not open this question in the exam."),
      question.asked(chosen),
      question.verdict(chosen, !isRight && lessonOffer(this.app, question)),
      question.working,
      actions(
        others,
        link(isLast ? "Done" : "Next", isLast ? address : `${address}/${number + 1}`, MAIN),
      ),
    ];
  }
}
