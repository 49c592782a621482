// @ts-check
// Words, numbers and dates in the page's language. A page that is not in English loads its
// catalogue before its modules.

/**
 * @typedef {Record<string, string | number>} Values What stands in for each `%(name)s`.
 * @typedef {object} Catalogue
 * @property {(count: number) => number} form Which of a plural's forms a count takes.
 * @property {Record<string, string[]>} texts
 */

/** @returns {Catalogue | undefined} */
const catalogue = () => Reflect.get(globalThis, "catalogue");

/**
 * @param {string} text
 * @param {Values} values
 */
const fill = (text, values) =>
  text.replace(/%%|%\((\w+)\)s/g, (_, name) => (name ? String(values[name]) : "%"));

/**
 * @param {string} text
 * @param {Values} [values]
 */
export const gettext = (text, values = {}) => fill(catalogue()?.texts[text]?.[0] ?? text, values);

/**
 * @param {string} context
 * @param {string} text
 * @param {Values} [values]
 */
export const pgettext = (context, text, values = {}) =>
  fill(catalogue()?.texts[`${context}|${text}`]?.[0] ?? text, values);

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count It stands in for `%(count)s`.
 * @param {Values} [values]
 */
export function ngettext(one, many, count, values = {}) {
  const known = catalogue();
  const text = known?.texts[one]?.[known.form(count)] ?? (count === 1 ? one : many);
  return fill(text, { count: number(count), ...values });
}

/** For `Intl`. Digits are Western in every language, like those on the cards. */
export function locale() {
  const language = globalThis.document?.documentElement.lang ?? "en";
  return `${language === "en" ? "en-GB" : language}-u-nu-latn`;
}

/** @param {number} value */
export const number = (value, decimals = 0) =>
  value.toLocaleString(locale(), {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });

/** @param {number} rank */
export function ordinal(rank) {
  const values = { number: number(rank) };
  const form = new Intl.PluralRules(locale(), { type: "ordinal" }).select(rank);
  if (form === "one") return pgettext("ordinal: one", "%(number)sst", values);
  if (form === "two") return pgettext("ordinal: two", "%(number)snd", values);
  if (form === "few") return pgettext("ordinal: few", "%(number)srd", values);
  return pgettext("ordinal: other", "%(number)sth", values);
}
