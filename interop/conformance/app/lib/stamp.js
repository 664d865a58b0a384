export const stamp = 0
