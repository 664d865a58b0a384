// The echo script, in a file that holds 30 other functions.

/** @param {object} value */
export function Run(value) {
  return value;
}

/** @typedef {{ id: number, total: number }} Row */
/** @param {Row[]} rows */
export function Over1(rows) { return rows.filter((row) => row.total > 1).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over2(rows) { return rows.filter((row) => row.total > 2).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over3(rows) { return rows.filter((row) => row.total > 3).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over4(rows) { return rows.filter((row) => row.total > 4).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over5(rows) { return rows.filter((row) => row.total > 5).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over6(rows) { return rows.filter((row) => row.total > 6).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over7(rows) { return rows.filter((row) => row.total > 7).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over8(rows) { return rows.filter((row) => row.total > 8).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over9(rows) { return rows.filter((row) => row.total > 9).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over10(rows) { return rows.filter((row) => row.total > 10).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over11(rows) { return rows.filter((row) => row.total > 11).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over12(rows) { return rows.filter((row) => row.total > 12).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over13(rows) { return rows.filter((row) => row.total > 13).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over14(rows) { return rows.filter((row) => row.total > 14).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over15(rows) { return rows.filter((row) => row.total > 15).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over16(rows) { return rows.filter((row) => row.total > 16).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over17(rows) { return rows.filter((row) => row.total > 17).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over18(rows) { return rows.filter((row) => row.total > 18).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over19(rows) { return rows.filter((row) => row.total > 19).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over20(rows) { return rows.filter((row) => row.total > 20).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over21(rows) { return rows.filter((row) => row.total > 21).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over22(rows) { return rows.filter((row) => row.total > 22).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over23(rows) { return rows.filter((row) => row.total > 23).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over24(rows) { return rows.filter((row) => row.total > 24).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over25(rows) { return rows.filter((row) => row.total > 25).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over26(rows) { return rows.filter((row) => row.total > 26).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over27(rows) { return rows.filter((row) => row.total > 27).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over28(rows) { return rows.filter((row) => row.total > 28).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over29(rows) { return rows.filter((row) => row.total > 29).map((row) => row.id); }
/** @param {Row[]} rows */
export function Over30(rows) { return rows.filter((row) => row.total > 30).map((row) => row.id); }
