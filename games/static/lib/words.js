// @ts-check
// Django's catalogue for scripts, which every page loads before its modules.

/**
 * @typedef {Record<string, string | number>} Values What stands in for each `%(name)s`.
 * @typedef {object} Catalogue
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(text: string, values: Values, named: true) => string} interpolate
 */

/** @returns {Catalogue} */
const catalogue = () => Reflect.get(globalThis, "django");

/**
 * @param {string} text
 * @param {Values} [values]
 */
export const gettext = (text, values = {}) =>
  catalogue().interpolate(catalogue().gettext(text), values, true);

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count It stands in for `%(count)s`.
 * @param {Values} [values]
 */
export const ngettext = (one, many, count, values = {}) =>
  catalogue().interpolate(catalogue().ngettext(one, many, count), { count, ...values }, true);
