// Saved progress: a log of answers, the exams, the lessons read, and the questions in hand.
/* global Shelf, randomName, Exam, isAnExam */
/* exported Progress, PROGRESS_VERSION, isAnAnswer */

const PROGRESS_VERSION = 1;
const TYPES_IN_AN_ANSWER = {
  id: "string", // In an exam, the exam's own id, a hyphen, and the question's place.
  time: "number",
  question: "string",
  family: "string",
  topic: "string",
  chosen: "string", // Empty if the question was skipped.
  isRight: "boolean",
  mistake: "string",
  summary: "string", // Of the mistake, which a later page may not have.
};

function isAnAnswer(record) {
  return Object.entries(TYPES_IN_AN_ANSWER).every(([key, type]) => typeof record?.[key] === type);
}

class Progress {
  constructor(onSavingChanged) {
    this.shelf = new Shelf(`srmcalc.page.v${PROGRESS_VERSION}.`, onSavingChanged);
    this.shelf.set("opened", Date.now()); // So that a refusal is reported before any work is done.
    this.read();
  }

  /** Read everything again. A record that cannot be read is counted, and left as it is. */
  read() {
    const records = this.shelf.names("answer.").map((name) => this.shelf.get(name));
    this.answers = records.filter(isAnAnswer).sort((a, b) => a.time - b.time);
    this.byId = new Map(this.answers.map((answer) => [answer.id, answer]));
    const stored = this.shelf.names("exam.").map((key) => [key, this.shelf.get(key)]);
    this.exams = stored
      .filter(([, state]) => isAnExam(state))
      .map(([key, state]) => new Exam(this, key, state))
      .sort((a, b) => b.state.began - a.state.began);
    this.damaged = {
      answer: records.length - this.answers.length,
      exam: stored.length - this.exams.length,
    };
  }

  get hasAnotherVersion() {
    const isOfAPage = (key) => key.startsWith("srmcalc.page.");
    return Shelf.storedKeys().some((key) => isOfAPage(key) && !key.startsWith(this.shelf.prefix));
  }

  answer(id) {
    return this.byId.get(id);
  }

  exam(id) {
    return this.exams.find((exam) => exam.id === id);
  }

  get examUnderWay() {
    return this.exams.find((exam) => exam.isUnderWay);
  }

  get lessonsRead() {
    return this.shelf.names("lesson.").map((name) => name.slice("lesson.".length));
  }

  finishLesson(topic) {
    this.shelf.set(`lesson.${topic}`, true);
  }

  /**
   * The questions that have been put and not yet answered, the latest first. Each turn has the id
   * that its answer will have, so two tabs that show it cannot count it twice.
   */
  get turns() {
    return this.shelf
      .names("turn.")
      .map((name) => this.shelf.get(name))
      .filter((turn) => typeof turn?.id === "string" && !this.answer(turn.id))
      .sort((a, b) => b.time - a.time);
  }

  turnAt(question, address) {
    const turn = this.turns.find((one) => one.question === question.name);
    const fresh = { id: randomName(), question: question.name, chosen: "", hints: 0 };
    return turn ?? this.saveTurn({ ...fresh, address });
  }

  saveTurn(turn) {
    this.shelf.set(`turn.${turn.question}`, Object.assign(turn, { time: Date.now() }));
    return turn;
  }

  /** Record an answer. One with the id of an earlier one is not recorded twice. */
  record(question, chosen, id) {
    const { mistake = "", summary = "" } = question.option(chosen)?.dataset ?? {};
    const { name, family, topic, right } = question;
    const time = Math.max(Date.now(), (this.answers.at(-1)?.time ?? 0) + 1);
    const isRight = chosen === right;
    this.add({ id, time, question: name, family, topic, chosen, isRight, mistake, summary });
    this.shelf.remove(`turn.${name}`);
  }

  /** Add an answer to the log, and say whether it is new. */
  add(answer) {
    if (this.answer(answer.id) || this.shelf.get(`answer.${answer.id}`)) return false;
    this.shelf.set(`answer.${answer.id}`, answer);
    this.answers.push(answer);
    this.byId.set(answer.id, answer);
    return true;
  }

  /** For each question that has been seen, when that last was. */
  get seen() {
    const opened = this.exams.flatMap(({ items, state }) =>
      items.filter((item) => item.isOpened).map((item) => [item.name, state.began]),
    );
    return new Map([...opened, ...this.answers.map((answer) => [answer.question, answer.time])]);
  }

  /** Each family's last miss, until a right answer at another sitting. The oldest comes first. */
  get misses() {
    const sitting = (answer) => answer.id.split("-")[0];
    const misses = new Map();
    for (const answer of this.answers) {
      const miss = misses.get(answer.family);
      if (!answer.isRight) misses.set(answer.family, answer);
      else if (miss && sitting(miss) !== sitting(answer)) misses.delete(answer.family);
    }
    return [...misses.values()].sort((a, b) => a.time - b.time);
  }

  /** Each named mistake's summary and how often it was made, the commonest first. */
  get mistakes() {
    const counts = new Map();
    for (const { mistake, summary } of this.answers.filter((answer) => answer.mistake)) {
      counts.set(mistake, { summary, times: (counts.get(mistake)?.times ?? 0) + 1 });
    }
    return [...counts.values()].sort((a, b) => b.times - a.times);
  }
}
