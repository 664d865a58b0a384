/** @param {string} text @param {number} times */
export function Run(text, times) {
  let encoded = "";
  for (let i = 0; i < times; i++) encoded = Process("encoding.base64.Encode", text);
  return encoded;
}
