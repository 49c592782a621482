// @ts-check
// The language picker. It needs no form and no token, so it works on shared and stored pages.

const PATIENCE_MS = 1500;

/** A stored page may be in the language from before the choice. */
export function chosenLanguage() {
  const chosen = /(?:^|; )language=([a-z-]+)/.exec(document.cookie)?.[1];
  const isOffered = document.querySelector(`[data-language] [value="${chosen}"]`);
  return chosen && isOffered ? chosen : document.documentElement.lang;
}

export function offerLanguages() {
  addEventListener("change", async ({ target }) => {
    if (!(target instanceof HTMLSelectElement && target.matches("[data-language]"))) return;
    // biome-ignore lint/suspicious/noDocumentCookie: Safari 16 has no Cookie Store.
    document.cookie = `language=${target.value}; path=/; max-age=34560000; samesite=lax`;
    dispatchEvent(new Event("languagechosen"));
    const signal = AbortSignal.timeout(PATIENCE_MS);
    await fetch("/language/", { method: "POST", signal }).catch(() => {});
    location.reload();
  });
}
