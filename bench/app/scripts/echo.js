/** @param {object} value */
export function Run(value) {
  return value;
}
