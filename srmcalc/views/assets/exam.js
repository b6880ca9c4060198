// A timed exam. It keeps a copy of its questions, so it can be finished or reviewed on any page.
/* global randomName, Question, isAQuestion */
/* exported Exam, isAnExam, isAPaperFor */

function isAnExam(state) {
  const isAnItem = (item) => typeof item?.name === "string" && /^[A-Z]?$/.test(item.chosen);
  return (
    Array.isArray(state?.items) &&
    state.items.length > 0 &&
    state.items.every(isAnItem) &&
    /^\w+$/.test(state.id ?? "") &&
    [state.began, state.ends, state.finished ?? 0].every(Number.isFinite)
  );
}

function isAPaperFor(state, paper) {
  return Array.isArray(paper) && paper.length === state.items.length && paper.every(isAQuestion);
}

class Exam {
  /** `key` is the name under which `state` is stored. */
  constructor(progress, key, state) {
    Object.assign(this, { progress, shelf: progress.shelf, key, state, id: state.id });
  }

  static begin(progress, questions, secondsEach) {
    const items = questions.map(({ name }) => ({ name, chosen: "", isFlagged: false }));
    const [id, began] = [randomName(), Date.now()];
    const ends = began + 1000 * secondsEach * items.length;
    const paper = questions.map((question) => question.record);
    Exam.keep(progress, { id, items, began, ends, finished: null }, paper);
    return id;
  }

  /** Store an exam. If it is here already, its answers and flags are only ever added to. */
  static keep(progress, state, paper) {
    const known = progress.exam(state.id);
    if (paper && !known?.paper) progress.shelf.set(`paper.${state.id}`, paper);
    if (!known) progress.shelf.set(`exam.${state.id}`, { ...state, isNews: false });
    else if (!known.isFinished && known.items.length === state.items.length) {
      const items = known.items.map((item, place) => ({
        ...item,
        chosen: item.chosen || state.items[place].chosen,
        isFlagged: item.isFlagged || state.items[place].isFlagged,
        isOpened: item.isOpened || state.items[place].isOpened,
      }));
      known.save({ items, finished: state.finished });
    }
    progress.read();
  }

  /** Its questions, or null if they were not kept, as they were not by srmcalc 0.3.0. */
  get paper() {
    if (!this.questions) {
      const paper = this.shelf.get(`paper.${this.id}`);
      this.questions = isAPaperFor(this.state, paper) ? paper.map((x) => new Question(x)) : null;
    }
    return this.questions;
  }

  /** An exam from 0.3.0 is stored under a name made from its page. That page has its questions. */
  takeItsPaperFrom(questions) {
    const page = `exam.${questions[0].name}-${questions.at(-1).name}-${questions.length}`;
    if (this.key !== page || this.paper) return;
    const paper = this.items.map(({ name }) => questions.find((one) => one.name === name)?.record);
    if (isAPaperFor(this.state, paper)) this.shelf.set(`paper.${this.id}`, paper);
  }

  get items() {
    return this.state.items;
  }

  get isFinished() {
    return Number.isFinite(this.state.finished);
  }

  get isUnderWay() {
    return !this.isFinished && this.paper !== null;
  }

  get ranOutOfTime() {
    return this.state.finished >= this.state.ends;
  }

  get millisecondsLeft() {
    return Math.max(this.state.ends - Date.now(), 0);
  }

  /** Each question's answer in the log, once it is marked. One that was never opened has none. */
  get answers() {
    return this.items.map((_, place) => this.progress.answer(`${this.id}-${place}`));
  }

  /** Read it again, since another tab may have changed it, and say whether it is still there. */
  refresh() {
    const state = this.shelf.get(this.key);
    if (isAnExam(state)) this.state = state;
    return isAnExam(state);
  }

  save(changes) {
    if (this.refresh()) this.shelf.set(this.key, Object.assign(this.state, changes));
  }

  /** Change one question's answer or flag, unless time is up. */
  change(place, changes) {
    if (this.refresh() && !this.isFinished && this.millisecondsLeft) this.note(place, changes);
  }

  /** Nothing is written unless it is new, or a tab that only redraws could undo another's work. */
  note(place, changes) {
    this.refresh();
    if (Object.entries(changes).every(([key, value]) => this.items[place][key] === value)) return;
    const items = this.items.map((item, own) => (own === place ? { ...item, ...changes } : item));
    this.save({ items });
  }

  finish() {
    if (!this.refresh() || this.isFinished) return;
    this.items.forEach(({ chosen, isOpened }, place) => {
      if (chosen || isOpened)
        this.progress.record(this.paper[place], chosen, `${this.id}-${place}`);
    });
    const finished = Math.min(Date.now(), this.state.ends);
    this.save({ finished, isNews: finished === this.state.ends });
  }

  discard() {
    this.shelf.remove(this.key);
    this.shelf.remove(`paper.${this.id}`);
    this.progress.read();
  }
}
