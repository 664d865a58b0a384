export function queueMicrotask(callback: () => void): void {
  Promise.resolve().then(() => callback())
}
