import { Greet } from "./hello";

// yaogate test
export function TestGreet(t: Testing) {
  t.assert.Equal(Greet("Ada"), "Hello, Ada!");
}

export function TestAdd(t: Testing) {
  t.assert.Equal(Process("scripts.hello.Add", { a: 1, b: 2 }), { sum: 3 });
}
