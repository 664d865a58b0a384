// What the worker's Go side gives the files in this folder.

declare function __log(level: "log" | "debug" | "info" | "warn" | "error", text: string): void
