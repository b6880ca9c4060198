// The screens for practice: the choice of topic, a question, and its verdict.
/* global element, nextQuestion, nextRepeat, shrinkToFit, counted, topicName, paragraph */
/* global button, link, actions, MAIN, picker, whatCannotBeRead */
/* exported PracticeScreens */

const LEVELS = { 1: "1, easy", 2: "2, medium", 3: "3, hard" };
const EVERY = "all";

class PracticeScreens {
  constructor(app) {
    const { questions, progress, exam } = app;
    Object.assign(this, { app, questions, progress, exam });
    // The question that practice is on, and what has been done with it.
    const question = questions.find(({ name }) => name === history.state?.question);
    this.turn = question ? { ...history.state, question } : null;
  }

  /** Keep the turn with the tab's history, so that a reload comes back to it. */
  remember() {
    history.replaceState({ ...this.turn, question: this.turn.question?.name }, "");
  }

  home() {
    const topics = [...new Set(this.questions.map((one) => one.topic))].sort();
    const levels = [...new Set(this.questions.map((one) => one.level))].sort();
    const [, lastTopic, lastLevel] = this.turn?.choice.split("/") ?? [];
    const everyTopic = [[EVERY, "All topics"], ...topics.map((one) => [one, topicName(one)])];
    const everyLevel = [[EVERY, "All levels"], ...levels.map((one) => [one, LEVELS[one]])];
    const [topicField, topic] = picker("Topic", everyTopic, lastTopic);
    const [levelField, level] = picker("Level", everyLevel, lastLevel);
    const seen = new Set(this.progress.answers.map((answer) => answer.question));
    const unseen = this.questions.filter((one) => !seen.has(one.name)).length;
    const start = () => this.app.go(`#practice/${topic.value}/${level.value}`);
    return [
      [...this.app.bank.querySelector("h1").cloneNode(true).childNodes],
      paragraph(
        `${counted(this.questions.length, "question")}. You have seen ${this.questions.length - unseen}.`,
      ),
      this.exam.isUnderWay &&
        paragraph("You have an exam under way. ", element("a", { href: "#exam" }, "Go back to it")),
      topicField,
      levelField,
      actions(button("Start practising", start, MAIN)),
      whatCannotBeRead(this.progress),
      element("p", { class: "small" }, this.app.bank.querySelector("#warning").textContent),
    ];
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
    this.remember();
    if (!this.turn.question) return this.runOut(choice, atTheLevel);
    const { question, isMarked } = this.turn;
    const title = `${topicName(question.topic)}, level ${question.level}`;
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
      this.remember();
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
      this.app.show(true);
      this.app.main.querySelector(".verdict").focus();
    };
    const check = element("button", { ...MAIN, disabled: !turn.chosen }, "Check");
    const choose = (letter) => {
      turn.chosen = letter;
      this.remember();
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
      this.app.show();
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
}
