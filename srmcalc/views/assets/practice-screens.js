// The screens for practice: a question, its verdict, and the end of the questions.
/* global element, nextQuestion, nextRepeat, missesOnThePage, counted, topicName, paragraph */
/* global small, button, buttons, link, actions, MAIN, lessonOffer */
/* exported PracticeScreens */

const EVERY = "all";

class PracticeScreens {
  constructor(app) {
    Object.assign(this, { app, questions: app.questions, progress: app.progress });
  }

  /** `repeats` is "missed" for only the misses, or "all" to go on through questions seen before. */
  screen(topic = EVERY, level = EVERY, repeats = "") {
    const inTheExam = new Set(this.progress.examUnderWay?.items.map((item) => item.name));
    const open = this.questions.filter((question) => !inTheExam.has(question.name));
    // Each question is an entry in the tab's history, so that Back returns to its verdict.
    const { name, right, id } = history.state ?? {};
    const shown = open.find((question) => question.name === name && question.right === right);
    const answer = shown && this.progress.answer(id);
    if (answer) return [this.title(shown), ...this.marked(shown, answer)];
    const onTheTopic = open.filter((one) => [EVERY, one.topic, one.lesson].includes(topic));
    const atTheLevel = onTheTopic.filter((one) => [EVERY, String(one.level)].includes(level));
    const question = shown ?? this.next(onTheTopic, atTheLevel, repeats);
    if (!question) return this.runOut(`#practice/${topic}/${level}`, atTheLevel, repeats);
    const turn = this.progress.turnAt(question, location.hash.slice(1));
    history.replaceState({ name: question.name, right: question.right, id: turn.id }, "");
    return [this.title(question), ...this.unmarked(question, turn)];
  }

  title({ topic, level }) {
    return `${topicName(topic)}, level ${level}`;
  }

  /** A question that is already in hand, or else a new one. */
  next(onTheTopic, atTheLevel, repeats) {
    const missed = new Set(this.progress.misses.map((answer) => answer.family));
    const isWanted = (question) => repeats !== "missed" || missed.has(question.family);
    const wanted = atTheLevel.filter(isWanted);
    const address = location.hash.slice(1);
    for (const turn of this.progress.turns) {
      const among = turn.address === address ? onTheTopic : wanted;
      const inHand = among.find((question) => question.name === turn.question);
      if (inHand) return inHand;
    }
    const unseen = nextQuestion(onTheTopic.filter(isWanted), wanted, this.progress);
    return unseen ?? (repeats ? nextRepeat(wanted, this.progress) : null);
  }

  unmarked(question, turn) {
    const given = question.hints.slice(0, turn.hints);
    const hints = element("ol", { class: "hints", "aria-live": "polite" }, given);
    const countHints = () => {
      hint.ariaDisabled = String(turn.hints >= question.hints.length);
    };
    const hint = button("Hint", () => {
      if (turn.hints >= question.hints.length) return;
      hints.append(question.hints[turn.hints++]);
      this.progress.saveTurn(turn);
      hints.lastElementChild.scrollIntoView({ block: "nearest" });
      countHints();
    });
    const mark = (chosen) => {
      this.progress.read();
      this.progress.record(question, chosen, turn.id);
      this.app.show(true);
      this.app.main.querySelector(".verdict")?.focus();
    };
    const check = element("button", { ...MAIN, disabled: !turn.chosen }, "Check");
    const choose = (chosen) => {
      this.progress.saveTurn(Object.assign(turn, { chosen }));
      check.disabled = false;
    };
    const onsubmit = (event) => {
      event.preventDefault();
      mark(turn.chosen);
    };
    countHints();
    const controls = actions([hint, button("Skip", () => mark(""))], check);
    const isAgain = this.progress.misses.some((miss) => miss.family === question.family);
    return [
      isAgain && small("You missed one like this before."),
      element("form", { onsubmit }, question.asked(turn.chosen, choose), hints, controls),
    ];
  }

  marked(question, answer) {
    const next = () => this.app.go(location.hash);
    const help = answer.isRight ? [] : [this.outlook(question), lessonOffer(this.app, question)];
    const verdict = question.verdict(answer.chosen, ...help);
    verdict.onkeydown = ({ key, target }) => key === "Enter" && target === verdict && next();
    return [
      question.asked(answer.chosen),
      verdict,
      question.working,
      actions([link("Home", "#")], button("Next", next, MAIN)),
    ];
  }

  /** What will become of a miss on this page. Nothing is said once it has been put right. */
  outlook({ family, hasFreshNumbers }) {
    const { fresh, repeatable } = missesOnThePage(this.questions, this.progress);
    const isIn = (misses) => misses.some((miss) => miss.family === family);
    if (isIn(repeatable)) return small("This page has no more like this that you have not seen.");
    const what = hasFreshNumbers ? "this back, with fresh numbers" : "you more on this topic";
    return isIn(fresh) && small(`Practice will bring ${what}.`);
  }

  runOut(choice, questions, repeats) {
    const home = buttons(link("Home", "#", MAIN));
    if (repeats === "missed")
      return ["No misses left", paragraph("You have put them right."), home];
    if (!questions.length) {
      const reason = this.progress.examUnderWay ? ", apart from any in your exam" : "";
      return ["No questions", paragraph(`This page has none for that choice${reason}.`), home];
    }
    const hasMisses = missesOnThePage(questions, this.progress).repeatable.length > 0;
    return [
      "The questions have run out",
      paragraph(
        `You have seen the ${counted(questions.length, "question")} that this page has for your choice.`,
      ),
      buttons(
        link("Home", "#"),
        link("Repeat them all", `${choice}/all`, hasMisses ? {} : MAIN),
        hasMisses && link("Repeat the missed", `${choice}/missed`, MAIN),
      ),
    ];
  }
}
