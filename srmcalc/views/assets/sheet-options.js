// On a homework sheet, an option is chosen by tapping it. Its letter goes into the question's box.
/* global element, randomName */
/* exported OptionsToTap */

class OptionsToTap {
  constructor(box) {
    this.box = box;
    this.blanks = box.closest(".blanks");
    const list = this.blanks.previousElementSibling;
    const name = randomName();
    this.radios = [...list.children].map((option, place) => {
      const radio = element("input", { type: "radio", name, value: box.dataset.letters[place] });
      radio.onchange = () => this.choose(radio.value);
      list.append(element("label", {}, radio, option));
      return radio;
    });
    this.clear = element("button", { class: "clear", onclick: () => this.choose("") }, "Clear");
    list.classList.add("to-tap");
    list.setAttribute("role", "radiogroup");
    list.setAttribute("aria-label", box.name);
    this.blanks.after(this.clear);
    box.addEventListener("change", () => this.show());
  }

  choose(letter) {
    this.box.value = letter;
    this.box.dispatchEvent(new Event("input", { bubbles: true }));
    this.show();
  }

  /** Mark the option that the box holds. The box itself shows only if it holds anything else. */
  show() {
    const typed = this.box.value.trim().toUpperCase();
    for (const radio of this.radios) radio.checked = radio.value === typed;
    this.blanks.classList.toggle("tapped", !typed || this.radios.some((radio) => radio.checked));
    this.clear.disabled = !typed;
  }
}
