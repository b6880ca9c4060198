// A homework sheet: its boxes are kept as they are typed, and handed in as a file or as text.
/* global Shelf, element, download, randomName */

addEventListener("DOMContentLoaded", () => {
  const page = document.querySelector("article");
  const sections = [...page.querySelectorAll("section")];
  const nameField = page.querySelector(':scope > .blanks [name=""]');
  const notSaving = element("p", { role: "alert", class: "bad" });
  const status = element("p", { role: "status" });
  const copyBox = element("textarea", {
    readonly: true,
    hidden: true,
    "aria-label": "Your answers",
  });
  const shelf = new Shelf("srmcalc.sheet.v1.", (isSaving) => {
    notSaving.textContent = isSaving
      ? ""
      : "This browser is not keeping what you type. Save your answers before you close the page.";
  });

  /** Where a field is kept. A question that is given other numbers starts empty. */
  function placeOf(field) {
    const section = field.closest("section");
    return section ? [page.dataset.sheet, section.dataset.numbers, field.name].join(" ") : "name";
  }

  function restore() {
    for (const field of page.querySelectorAll(".box")) {
      const kept = shelf.get(placeOf(field));
      if (typeof kept === "string" && kept !== field.value) field.value = kept;
      fit(field);
    }
  }

  /** Make a box large enough for all that it holds, so that a printed copy shows it all. */
  function fit(field) {
    if (field.tagName === "INPUT") field.size = Math.max(field.value.length, 1);
    else if (field.scrollHeight > field.clientHeight)
      field.style.height = `${field.scrollHeight + 2}px`;
  }

  function answersTo(section) {
    const { id, numbers } = section.dataset;
    const filled = [...section.querySelectorAll(".box")].filter((field) => field.value.trim());
    const boxes = filled.map((field) => [field.name.slice(id.length).trim(), field.value.trim()]);
    return { id, numbers, boxes: Object.fromEntries(boxes) };
  }

  function handIn(send) {
    const student = nameField ? nameField.value.trim() : page.dataset.student;
    if (!student) {
      status.textContent = "Type your name at the top first.";
      nameField.focus();
      return;
    }
    const answers = {
      format: "srmcalc answers",
      version: 1,
      sheet: page.dataset.sheet,
      student,
      saved: new Date().toISOString(),
      browser: shelf.get("browser"),
      problems: sections.map(answersTo),
    };
    const empty = [...page.querySelectorAll("section .box")].filter((field) => !field.value.trim());
    const gaps = empty.length
      ? ` ${empty.length} ${empty.length > 1 ? "boxes are" : "box is"} empty.`
      : "";
    send(JSON.stringify(answers), gaps, student);
  }

  function save(text, gaps, student) {
    const name = `${page.dataset.sheet || student.replace(/[^\p{L}\p{N}]+/gu, "-")}-answers.json`;
    download(name, text);
    status.textContent = `Hand in ${name}, from your downloads.${gaps}`;
  }

  async function copy(text, gaps) {
    try {
      await navigator.clipboard.writeText(text);
      status.textContent = `Copied. Paste it into your tutor's form.${gaps}`;
    } catch {
      Object.assign(copyBox, { hidden: false, value: text }).select();
      status.textContent = `Copy all of the text below, and paste it into your tutor's form.${gaps}`;
    }
  }

  const buttons = [
    element("button", { onclick: () => handIn(save) }, "Save answers"),
    element("button", { onclick: () => handIn(copy) }, "Copy as text"),
  ];
  document.body.append(element("footer", {}, buttons, notSaving, status, copyBox));
  page.addEventListener("input", ({ target }) => {
    shelf.set(placeOf(target), target.value);
    fit(target);
    status.textContent = "";
    copyBox.hidden = true;
  });
  const browser = shelf.get("browser");
  shelf.set("browser", typeof browser === "string" ? browser : randomName());
  shelf.watch(restore);
  restore();
});
