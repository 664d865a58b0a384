/** Files under one root, in which paths start with `/`. A failure throws an `Exception`. */
export class FS {
  /** `system` and `data` are the data root, `app` is the app's folder, and `seed` is its `seeds/`, read-only. */
  constructor(readonly name: "system" | "data" | "app" | "seed" = "system") {
    if (!["system", "data", "app", "seed"].includes(name)) {
      throw new Exception(`no file system named ${name}: use system, data, app or seed`, 404)
    }
  }

  ReadFile(path: string): string {
    return call(this, "ReadFile", path)
  }
  ReadFileBuffer(path: string): Uint8Array {
    return call(this, "ReadFileBuffer", path)
  }
  ReadFileBase64(path: string): string {
    return __toText(this.ReadFileBuffer(path), "base64")
  }

  /** Replaces or makes a file, and the folders above it. Returns the count of bytes. */
  WriteFile(path: string, data: string | Uint8Array, perm?: number): number {
    return write(this, "WriteFile", path, data, perm)
  }
  WriteFileBuffer(path: string, data: Uint8Array, perm?: number): number {
    return call(this, "WriteFileBuffer", path, data, perm)
  }
  WriteFileBase64(path: string, data: string, perm?: number): number {
    return this.WriteFileBuffer(path, __toBytes(data, "base64"), perm)
  }

  /** Adds to a file, which need not exist. Returns the count of bytes. */
  AppendFile(path: string, data: string | Uint8Array, perm?: number): number {
    return write(this, "AppendFile", path, data, perm)
  }
  AppendFileBuffer(path: string, data: Uint8Array, perm?: number): number {
    return call(this, "AppendFileBuffer", path, data, perm)
  }
  AppendFileBase64(path: string, data: string, perm?: number): number {
    return this.AppendFileBuffer(path, __toBytes(data, "base64"), perm)
  }

  Exists(path: string): boolean {
    return call(this, "Exists", path)
  }
  IsDir(path: string): boolean {
    return call(this, "IsDir", path)
  }
  IsFile(path: string): boolean {
    return call(this, "IsFile", path)
  }
  /** The size in bytes. */
  Size(path: string): number {
    return call(this, "Size", path)
  }

  /** Sorted paths from the root. */
  ReadDir(path: string, recursive?: boolean): string[] {
    return call(this, "ReadDir", path, recursive)
  }
  /** Sorted paths from the root. `*`, `?` and `[a-z]` match within one name. */
  Glob(pattern: string): string[] {
    return call(this, "Glob", pattern)
  }

  Mkdir(path: string, perm?: number): void {
    call(this, "Mkdir", path, perm)
  }
  MkdirAll(path: string, perm?: number): void {
    call(this, "MkdirAll", path, perm)
  }
  /** Removes a file or an empty folder, if it is there. */
  Remove(path: string): void {
    call(this, "Remove", path)
  }
  /** Removes a file or a whole folder, if it is there. */
  RemoveAll(path: string): void {
    call(this, "RemoveAll", path)
  }
  /** `to` is the new path, not the folder to put it in. */
  Copy(from: string, to: string): void {
    call(this, "Copy", from, to)
  }
  /** `to` is the new path, not the folder to put it in. */
  Move(from: string, to: string): void {
    call(this, "Move", from, to)
  }

  BaseName(path: string): string {
    return call(this, "BaseName", path)
  }
  /** The extension, without its dot. */
  ExtName(path: string): string {
    return call(this, "ExtName", path)
  }
}

declare const __bytesOf: typeof import("./http").__bytesOf
declare const Exception: typeof import("./exception").Exception

function call<T>(fs: FS, method: string, ...args: unknown[]): T {
  return Process<T>(`fs.${fs.name}.${method}`, ...args)
}

// Any binary data would reach the text process as its base64.
function write(fs: FS, method: string, path: string, data: unknown, perm?: number): number {
  const bytes = __bytesOf(data)
  return call(fs, bytes ? `${method}Buffer` : method, path, bytes ?? data, perm)
}
