// Runs before the first paint, so that a chosen theme does not flash. Not a module, for that reason.
{
  const KEY = "elevens.preferences";
  const NAMES = ["theme", "deck", "sound", "deals"];
  const { dataset } = document.documentElement;

  try {
    const saved = JSON.parse(localStorage.getItem(KEY)) ?? {};
    for (const name of NAMES) if (saved[name]) dataset[name] = saved[name];
  } catch {
    // Storage is blocked or damaged, so the defaults stand.
  }

  addEventListener("DOMContentLoaded", () => {
    for (const select of document.querySelectorAll("select[data-preference]")) {
      const name = select.dataset.preference;
      select.value = dataset[name] ?? "";
      select.addEventListener("change", () => {
        dataset[name] = select.value;
        try {
          localStorage.setItem(KEY, JSON.stringify({ ...dataset, format: 1 }));
        } catch {
          // The choice lasts until the page is left.
        }
      });
    }
  });
}
