// @ts-check
// Runs before the first paint, so that a chosen theme does not flash. Not a module, for that reason.
//
// Any control with `data-preference="name"` is a setting. Its value is kept on the device, and
// shown to styles and scripts as `data-name` on <html>. A checkbox that is off has the value "".
{
  const KEY = "elevens.preferences";
  const { dataset } = document.documentElement;

  /** @returns {Record<string, string>} */
  const stored = () => {
    try {
      const entries = Object.entries(JSON.parse(localStorage[KEY]));
      return Object.fromEntries(
        entries.filter(([name, value]) => /^[a-z]\w*$/.test(name) && typeof value === "string"),
      );
    } catch {
      // Storage is empty, blocked or damaged, so the defaults stand.
      return {};
    }
  };

  const showChoices = () => {
    /** @type {NodeListOf<HTMLInputElement>} */
    const controls = document.querySelectorAll("[data-preference]");
    for (const control of controls) {
      const value = dataset[control.dataset.preference ?? ""];
      if (value === undefined) continue;
      if (["checkbox", "radio"].includes(control.type)) control.checked = control.value === value;
      else control.value = value;
    }
  };

  const load = () => {
    Object.assign(dataset, stored());
    showChoices();
  };

  const unsaved = Object.assign(document.createElement("p"), { className: "notice" });
  unsaved.setAttribute("role", "alert");

  addEventListener("change", ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    const name = control.dataset.preference;
    if (!name) return;
    const value = control.type === "checkbox" && !control.checked ? "" : control.value;
    dataset[name] = value;
    showChoices();
    try {
      // Only this choice is written, since another tab may have made others.
      localStorage.setItem(KEY, JSON.stringify({ ...stored(), [name]: value, format: 1 }));
      unsaved.remove();
    } catch {
      unsaved.textContent =
        document.querySelector("[data-unsaved]")?.getAttribute("data-unsaved") ?? "";
      (control.closest(".choices") ?? control).after(unsaved);
    }
  });
  addEventListener("storage", ({ key }) => key === KEY && load());
  addEventListener("DOMContentLoaded", showChoices);
  addEventListener("pageshow", ({ persisted }) => persisted && load());
  load();
}
