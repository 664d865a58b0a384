/** @param {number} to */
export function* Run(to) {
  for (let n = 0; n < to; n++) yield { n };
}
