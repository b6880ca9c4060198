// A timed exam. It is read from storage for every use, so a reload or a second tab sees it as it is.
/* global randomName */
/* exported Exam */

class Exam {
  /** Each page has its own exam, which is kept under the name of its first and last questions. */
  constructor(progress, questions) {
    this.progress = progress;
    this.byName = new Map(questions.map((question) => [question.name, question]));
    this.name = `exam.${questions[0].name}-${questions.at(-1).name}-${questions.length}`;
  }

  /** The exam that is under way or was last finished, or null. */
  get state() {
    const state = this.progress.shelf.get(this.name);
    const isAnItem = (item) => {
      const question = this.byName.get(item?.name);
      return question && (item.chosen === "" || question.option(item.chosen));
    };
    const isWhole =
      Array.isArray(state?.items) && state.items.length && state.items.every(isAnItem);
    return isWhole && Number.isFinite(state.ends - state.began) ? state : null;
  }

  get isUnderWay() {
    return this.state?.finished === null;
  }

  get isDamaged() {
    return this.progress.shelf.names(this.name).length > 0 && !this.state;
  }

  /** The names under which other pages keep exams that were never finished. */
  get thoseOfOtherPages() {
    const { shelf } = this.progress;
    return shelf
      .names("exam.")
      .filter((one) => one !== this.name && shelf.get(one)?.finished === null);
  }

  get millisecondsLeft() {
    return Math.max(this.state.ends - Date.now(), 0);
  }

  question(item) {
    return this.byName.get(item.name);
  }

  begin(paper, secondsEach) {
    const items = paper.map(({ name }) => ({ name, chosen: "", isFlagged: false }));
    const began = Date.now();
    const ends = began + 1000 * secondsEach * items.length;
    this.progress.shelf.set(this.name, { id: randomName(), items, began, ends, finished: null });
  }

  /** Change one question's answer or flag, unless time is up. */
  change(place, changes) {
    const { state } = this;
    if (!this.isUnderWay || !this.millisecondsLeft) return;
    Object.assign(state.items[place], changes);
    this.progress.shelf.set(this.name, state);
  }

  finish() {
    const { state } = this;
    if (!this.isUnderWay) return;
    state.items.forEach((item, place) => {
      this.progress.record(this.question(item), item.chosen, `${state.id}-${place}`);
    });
    this.progress.shelf.set(this.name, { ...state, finished: Math.min(Date.now(), state.ends) });
  }
}
