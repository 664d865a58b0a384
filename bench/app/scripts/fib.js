/** @param {number} n */
export function Run(n) {
  return fib(n);
}

/** @type {(n: number) => number} */
function fib(n) {
  return n < 2 ? n : fib(n - 1) + fib(n - 2);
}
