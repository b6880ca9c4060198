// Saved progress: a log of answers. Everything else is worked out from the log.
/* global Shelf, randomName */
/* exported Progress */

const PROGRESS_FORMAT = "srmcalc progress";
const PROGRESS_VERSION = 1;
const LARGEST_PROGRESS_FILE = 20_000_000;
const TYPES_IN_AN_ANSWER = {
  id: "string",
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

  /** Read the log again. A record that cannot be read is counted, and left as it is. */
  read() {
    const records = this.shelf.names("answer.").map((name) => this.shelf.get(name));
    this.answers = records.filter(isAnAnswer).sort((a, b) => a.time - b.time);
    this.damaged = records.length - this.answers.length;
  }

  get hasAnotherVersion() {
    const isOfAPage = (key) => key.startsWith("srmcalc.page.");
    return Shelf.storedKeys().some((key) => isOfAPage(key) && !key.startsWith(this.shelf.prefix));
  }

  /** Record an answer. One with the id of an earlier one is not recorded twice. */
  record(question, chosen, id = randomName()) {
    const { mistake = "", summary = "" } = question.option(chosen)?.dataset ?? {};
    const { name, family, topic, right } = question;
    const time = Math.max(Date.now(), (this.answers.at(-1)?.time ?? 0) + 1);
    const isRight = chosen === right;
    this.add([{ id, time, question: name, family, topic, chosen, isRight, mistake, summary }]);
  }

  add(answers) {
    const known = new Set(this.answers.map((answer) => answer.id));
    const fresh = answers.filter(({ id }) => !known.has(id) && known.add(id));
    for (const answer of fresh) this.shelf.set(`answer.${answer.id}`, answer);
    this.answers = [...this.answers, ...fresh].sort((a, b) => a.time - b.time);
    return fresh.length;
  }

  /** The latest answer in each family whose latest answer was a miss, the oldest first. */
  get misses() {
    const latest = new Map(this.answers.map((answer) => [answer.family, answer]));
    return [...latest.values()].filter((answer) => !answer.isRight).sort((a, b) => a.time - b.time);
  }

  /** Each named mistake's summary and how often it was made, the commonest first. */
  get mistakes() {
    const counts = new Map();
    for (const { mistake, summary } of this.answers.filter((answer) => answer.mistake)) {
      counts.set(mistake, { summary, times: (counts.get(mistake)?.times ?? 0) + 1 });
    }
    return [...counts.values()].sort((a, b) => b.times - a.times);
  }

  asText() {
    return JSON.stringify({
      format: PROGRESS_FORMAT,
      version: PROGRESS_VERSION,
      answers: this.answers,
    });
  }

  /** Add a file's answers to those here, and say what happened. A damaged file adds none. */
  async load(file) {
    let data = null;
    try {
      data = file.size <= LARGEST_PROGRESS_FILE ? JSON.parse(await file.text()) : null;
    } catch {
      // It is reported below.
    }
    const isProgress = data?.format === PROGRESS_FORMAT;
    if (isProgress && data.version > PROGRESS_VERSION) {
      return `${file.name} is from a newer page, and this one cannot read it. Nothing has changed.`;
    }
    if (!isProgress || !Array.isArray(data.answers) || !data.answers.every(isAnAnswer)) {
      return `${file.name} is damaged, or is not a file of progress. Nothing has changed.`;
    }
    const added = this.add(data.answers);
    return `Added ${added} of the file's ${data.answers.length} answers. Any others were here already.`;
  }
}
