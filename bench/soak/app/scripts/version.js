export function Get() { return "@VERSION@" }
