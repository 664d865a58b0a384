// Written by `yaogate types`. Do not edit.

interface AbortEvent {
    type: "abort";
    target: AbortSignal;
}
type AbortListener = ((event: AbortEvent) => void) | {
    handleEvent(event: AbortEvent): void;
};
/** An error that is told apart by its name, such as AbortError or TimeoutError. */
declare class DOMException extends Error {
    constructor(message?: string, name?: string);
}
/** Tells fetch, or any listener, to give up. */
declare class AbortSignal {
    onabort: ((event: AbortEvent) => void) | null;
    /** Returns a signal that has aborted already. */
    static abort(reason?: unknown): AbortSignal;
    /** Returns a signal that aborts with a TimeoutError after `ms`. */
    static timeout(ms: number): AbortSignal;
    /** Returns a signal that aborts with the first of `signals`. */
    static any(signals: Iterable<AbortSignal>): AbortSignal;
    get aborted(): boolean;
    get reason(): any;
    throwIfAborted(): void;
    addEventListener(type: "abort", listener: AbortListener, options?: boolean | {
        once?: boolean;
        signal?: AbortSignal;
    }): void;
    removeEventListener(type: "abort", listener: AbortListener): void;
    get [Symbol.toStringTag](): string;
}
/** Aborts its signal on request. */
declare class AbortController {
    readonly signal: AbortSignal;
    abort(reason?: unknown): void;
}
/** An OpenAI chat message. */
interface ChatMessage {
    role: string;
    content?: string | object[] | null;
    [more: string]: unknown;
}
/** What an assistant shows. A string is a message of type `text`. */
type AgentMessage = string | {
    type?: string;
    props?: object;
    block_id?: string;
    thread_id?: string;
    message_id?: string;
};
/** The second argument of the hook `Next`. */
interface AgentReply {
    messages: ChatMessage[];
    completion?: {
        content: string;
        tool_calls?: object[];
        finish_reason: string;
        usage: Record<string, number>;
    };
    tools: {
        toolcall_id: string;
        server: string;
        tool: string;
        arguments: any;
        result?: any;
        error?: string;
    }[];
    error?: string;
}
interface AgentCallOptions {
    connector?: string;
    metadata?: object;
    locale?: string;
    chat_id?: string;
    skip?: object;
    /** In seconds. */
    timeout?: number;
}
interface AgentTask {
    agent: string;
    messages: ChatMessage[];
    options?: AgentCallOptions;
}
interface AgentResult {
    agent_id: string;
    content?: string;
    error?: string;
    response?: Record<string, any>;
}
/** The `ctx` of an assistant's hooks and of its own MCP tools. */
interface AgentContext {
    assistant_id: string;
    chat_id: string;
    locale: string;
    theme: string;
    route: string;
    referer: string;
    accept: string;
    metadata: Record<string, any>;
    client: {
        type: string;
    };
    authorized: {
        sub: string;
        user_id: string;
        client_id: string;
        scope: string;
    };
    /** Shows a whole message, and returns its id. */
    Send(message: AgentMessage, blockId?: string): string;
    /** Opens a message, and returns its id. */
    SendStream(message: AgentMessage, blockId?: string): string;
    Append(id: string, message: AgentMessage, path?: string): string;
    Replace(id: string, message: AgentMessage): string;
    Merge(id: string, data: object, path?: string): string;
    Set(id: string, data: unknown, path: string): string;
    /** Closes a message, after appending `text`. */
    End(id: string, text?: string): string;
    MessageID(): string;
    BlockID(): string;
    EndBlock(id: string): void;
    mcp: {
        /** The tool's result, parsed if it is JSON. A tool that fails throws. */
        CallTool<T = any>(server: string, tool: string, args?: object): T;
        ListTools(server: string): {
            tools: {
                name: string;
                description?: string;
                inputSchema?: object;
            }[];
        };
    };
    /** Other assistants. One that fails gives `error`. */
    agent: {
        Call(agent: string, messages: ChatMessage[], options?: AgentCallOptions): AgentResult;
        All(tasks: AgentTask[]): AgentResult[];
        /** As All, but results that come after the first success are null. */
        Any(tasks: AgentTask[]): (AgentResult | null)[];
        /** As All, but results that come after the first are null. */
        Race(tasks: AgentTask[]): (AgentResult | null)[];
    };
}
/** A deep copy that keeps cycles, dates, maps, sets and bytes. */
declare function structuredClone<T>(root: T): T;
/** Writes to the gateway's log. All but info, warn and error need YAO_ENV=development. */
declare const console: Record<"log" | "debug" | "dir" | "table" | "trace" | "info" | "warn" | "error", (...values: unknown[]) => void>;
type IntegerArray = Int8Array | Uint8Array | Uint8ClampedArray | Int16Array | Uint16Array | Int32Array | Uint32Array | BigInt64Array | BigUint64Array;
/** Secure random values. For hashes, call the process `crypto.Hash`. */
declare const crypto: {
    randomUUID(): string;
    /** Fills at most 65,536 bytes. */
    getRandomValues<T extends IntegerArray>(array: T): T;
};
/** An error with an HTTP status, which every door turns into its own kind of code. */
declare class Exception extends Error {
    code: number;
    constructor(message?: string, code?: number);
}
type HeadersInit = Iterable<readonly string[]> | Record<string, string>;
type BodyInit = string | ArrayBuffer | ArrayBufferView | InstanceType<typeof URLSearchParams> | FetchBodyStream;
type RequestRedirect = "follow" | "manual" | "error";
type RequestInfo = string | InstanceType<typeof URL> | Request;
interface RequestInit {
    method?: string;
    headers?: HeadersInit;
    body?: BodyInit | null;
    redirect?: RequestRedirect;
    signal?: InstanceType<typeof AbortSignal> | null;
}
interface ResponseInit {
    status?: number;
    statusText?: string;
    headers?: HeadersInit;
}
/** Text stays text until bytes are asked for, which saves most bodies two conversions. */
type FetchContent = string | Uint8Array<ArrayBuffer>;
/** The headers of a request or a response. Names ignore case. */
declare class Headers {
    constructor(init?: HeadersInit);
    append(name: string, value: string): void;
    set(name: string, value: string): void;
    delete(name: string): void;
    get(name: string): string | null;
    has(name: string): boolean;
    getSetCookie(): string[];
    forEach(callback: (value: string, name: string, headers: Headers) => void, thisArg?: unknown): void;
    entries(): IterableIterator<[string, string]>;
    keys(): IterableIterator<string>;
    values(): IterableIterator<string>;
    [Symbol.iterator](): IterableIterator<[string, string]>;
    get [Symbol.toStringTag](): string;
}
interface FetchBodyReader {
    read(): Promise<{
        done: false;
        value: Uint8Array;
    } | {
        done: true;
        value: undefined;
    }>;
    cancel(reason?: unknown): Promise<void>;
    releaseLock(): void;
}
/** The part of ReadableStream that reads. The whole body has arrived, and is its one chunk. */
declare class FetchBodyStream {
    constructor(content: FetchContent);
    get locked(): boolean;
    getReader(): FetchBodyReader;
    cancel(_reason?: unknown): Promise<void>;
    [Symbol.asyncIterator](): AsyncIterableIterator<Uint8Array>;
}
/** What requests and responses share. A body can be read once. */
declare class FetchMessage {
    readonly headers: Headers;
    readonly body: FetchBodyStream | null;
    constructor(body: BodyInit | null | undefined, headers: HeadersInit | undefined);
    get bodyUsed(): boolean;
    text(): Promise<string>;
    json<T = any>(): Promise<T>;
    bytes(): Promise<Uint8Array<ArrayBuffer>>;
    arrayBuffer(): Promise<ArrayBuffer>;
}
/** What fetch sends. */
declare class Request extends FetchMessage {
    readonly url: string;
    readonly method: string;
    readonly redirect: RequestRedirect;
    readonly signal: InstanceType<typeof AbortSignal>;
    constructor(input: RequestInfo, init?: RequestInit);
    clone(): Request;
    get [Symbol.toStringTag](): string;
}
/** What fetch returns. */
declare class Response extends FetchMessage {
    readonly status: number;
    readonly statusText: string;
    readonly url: string;
    readonly redirected: boolean;
    readonly type: string;
    constructor(body?: BodyInit | null, init?: ResponseInit);
    /** Returns a response whose body is `data` as JSON. */
    static json(data: unknown, init?: ResponseInit): Response;
    /** Whether the status is from 200 to 299. */
    get ok(): boolean;
    clone(): Response;
    get [Symbol.toStringTag](): string;
}
/** Sends an HTTP request. A network failure rejects with a TypeError; a status such as 404 does not reject. */
declare function fetch(input: RequestInfo, init?: RequestInit): Promise<Response>;
/** Files under one root, in which paths start with `/`. A failure throws an `Exception`. */
declare class FS {
    readonly name: "system" | "data" | "app" | "seed";
    /** `system` and `data` are the data root, `app` is the app's folder, and `seed` is its `seeds/`, read-only. */
    constructor(name?: "system" | "data" | "app" | "seed");
    ReadFile(path: string): string;
    ReadFileBuffer(path: string): Uint8Array;
    ReadFileBase64(path: string): string;
    /** Replaces or makes a file, and the folders above it. Returns the count of bytes. */
    WriteFile(path: string, data: string | Uint8Array, perm?: number): number;
    WriteFileBuffer(path: string, data: Uint8Array, perm?: number): number;
    WriteFileBase64(path: string, data: string, perm?: number): number;
    /** Adds to a file, which need not exist. Returns the count of bytes. */
    AppendFile(path: string, data: string | Uint8Array, perm?: number): number;
    AppendFileBuffer(path: string, data: Uint8Array, perm?: number): number;
    AppendFileBase64(path: string, data: string, perm?: number): number;
    Exists(path: string): boolean;
    IsDir(path: string): boolean;
    IsFile(path: string): boolean;
    /** The size in bytes. */
    Size(path: string): number;
    /** Sorted paths from the root. */
    ReadDir(path: string, recursive?: boolean): string[];
    /** Sorted paths from the root. `*`, `?` and `[a-z]` match within one name. */
    Glob(pattern: string): string[];
    Mkdir(path: string, perm?: number): void;
    MkdirAll(path: string, perm?: number): void;
    /** Removes a file or an empty folder, if it is there. */
    Remove(path: string): void;
    /** Removes a file or a whole folder, if it is there. */
    RemoveAll(path: string): void;
    /** `to` is the new path, not the folder to put it in. */
    Copy(from: string, to: string): void;
    /** `to` is the new path, not the folder to put it in. */
    Move(from: string, to: string): void;
    BaseName(path: string): string;
    /** The extension, without its dot. */
    ExtName(path: string): string;
}
interface HttpReply<T = any> {
    /** The HTTP status, or 0 if the request failed. */
    status: number;
    /** The same as status. */
    code: number;
    /** The body: parsed if it is application/json, otherwise base64, and null if empty. */
    data: T;
    headers: Record<string, string[]>;
    /** Why the request failed, or the message in a JSON body. */
    message: string;
}
type HttpHeaders = Record<string, unknown> | Record<string, unknown>[] | null;
type HttpQuery = string | object | null;
/** Blocking HTTP requests. They do not throw: one that fails has the status 0 and a message. */
declare const http: {
    Get: <T = any>(url: string, query?: HttpQuery, headers?: HttpHeaders) => HttpReply<T>;
    /** `files` are paths under the data root, by field name. */
    Post: <T = any>(url: string, body?: unknown, files?: Record<string, string> | null, query?: HttpQuery, headers?: HttpHeaders) => HttpReply<T>;
    Put: <T = any>(url: string, body?: unknown, query?: HttpQuery, headers?: HttpHeaders) => HttpReply<T>;
    Patch: <T = any>(url: string, body?: unknown, query?: HttpQuery, headers?: HttpHeaders) => HttpReply<T>;
    Delete: <T = any>(url: string, body?: unknown, query?: HttpQuery, headers?: HttpHeaders) => HttpReply<T>;
    Send: <T = any>(method: string, url: string, body?: unknown, query?: HttpQuery, headers?: HttpHeaders) => HttpReply<T>;
    /** Gives `onLine` each line of the response as it arrives. It returns 0 to stop, or -1 to fail. */
    Stream(method: string, url: string, onLine: (line: string) => unknown, body?: unknown, query?: HttpQuery, headers?: HttpHeaders): HttpReply<null>;
};
type LogFunction = (format: string, ...values: unknown[]) => void;
/** Writes to the gateway's log, with Go's printf verbs. Trace and Debug need YAO_ENV=development; nothing exits. */
declare const log: Record<"Trace" | "Debug" | "Info" | "Warn" | "Error" | "Fatal" | "Panic", LogFunction>;
/** Text, an image, audio, a resource or a link to one, as MCP defines them. Bytes become base64. */
interface MCPContent {
    type: "text" | "image" | "audio" | "resource" | "resource_link";
    text?: string;
    data?: string | Uint8Array;
    mimeType?: string;
    resource?: MCPResourceContents;
    uri?: string;
    name?: string;
    [more: string]: unknown;
}
interface MCPResourceContents {
    uri: string;
    mimeType?: string;
    text?: string;
    blob?: string | Uint8Array;
}
interface MCPMessage {
    role: "user" | "assistant";
    content: MCPContent;
}
interface MCPToolResult {
    content: MCPContent[];
    structuredContent?: unknown;
    isError?: boolean;
}
interface MCPListed {
    name: string;
    description?: string;
    [more: string]: unknown;
}
interface MCPRequest {
    method: "sampling/createMessage" | "elicitation/create" | "roots/list";
    params?: object;
}
/** An MCP server of the app, of any kind. The static members talk to the MCP client of this call. */
declare class MCP {
    readonly id: string;
    /** Without an id: all servers, with names such as `github__search`. */
    constructor(id?: string);
    ListTools(): {
        tools: MCPListed[];
    };
    /** A tool that fails gives `isError`; an unknown one throws. */
    CallTool(name: string, args?: object): MCPToolResult;
    ListResources(): {
        resources: (MCPListed & {
            uri: string;
        })[];
    };
    ReadResource(uri: string): {
        contents: MCPResourceContents[];
    };
    ListPrompts(): {
        prompts: MCPListed[];
    };
    GetPrompt(name: string, args?: object): {
        description?: string;
        messages: MCPMessage[];
    };
    /** Tells the clients that subscribed to one of this server's resources. */
    ResourceUpdated(uri: string): void;
    /** Does nothing: the gateway owns the connections. */
    Release(): void;
    /** Return this from a tool, a resource or a prompt to give its MCP result yourself. */
    static result(result: MCPToolResult | {
        contents: MCPResourceContents[];
    } | {
        description?: string;
        messages: MCPMessage[];
    }): {
        $mcp: object;
    };
    /** Does nothing unless the client asked for progress. */
    static progress(progress: number, total?: number, message?: string): void;
    /** Does nothing unless the client wants this level. */
    static log(level: "debug" | "info" | "notice" | "warning" | "error" | "critical" | "alert" | "emergency", data: unknown, logger?: string): void;
    /** What the client can be asked. Empty if the call did not come from an MCP client. */
    static capabilities(): {
        sampling?: object;
        elicitation?: object;
        roots?: object;
    };
    /** Asks the client's model, and waits. */
    static sample(params: {
        messages: MCPMessage[];
        maxTokens: number;
        [more: string]: unknown;
    }): MCPMessage & {
        model: string;
    };
    /** Asks the client's user, and waits. */
    static elicit<T = Record<string, unknown>>(params: {
        message: string;
        [more: string]: unknown;
    }): {
        action: "accept" | "decline" | "cancel";
        content?: T;
    };
    /** Asks several things in one round trip, and returns the results under the same names. */
    static ask<Name extends string>(requests: Record<Name, MCPRequest>): Record<Name, Record<string, unknown>>;
}
declare function queueMicrotask(callback: () => void): void;
interface ParallelTask {
    process: string;
    args?: unknown[];
    /** In seconds; 30 by default. */
    timeout?: number;
}
interface ParallelResult {
    data: any;
    index: number;
    error?: string;
}
/** Runs processes in parallel, and returns each one's result or error, in order. */
declare function All(tasks: ParallelTask[]): ParallelResult[];
/** As All, but results that come after the first success that is not null are left out. */
declare function Any(tasks: ParallelTask[]): ParallelResult[];
/** As All, but results that come after the first are left out. */
declare function Race(tasks: ParallelTask[]): ParallelResult[];
/** One of the app's `stores/`. Values are kept as JSON, and a `ttl` is in seconds. */
declare class Store {
    readonly id: string;
    /** Throws if the app has no such store. */
    constructor(id: string);
    /** `undefined` on a miss. */
    Get<T = unknown>(key: string): T | undefined;
    /** Without a `ttl` the value never expires. */
    Set(key: string, value: unknown, ttl?: number): void;
    /** Returns the key's value, or else stores and returns what `make` gives. Calls that miss together each run `make`. */
    GetSet<T>(key: string, make: (key: string) => T, ttl?: number): T;
    /** Removes a key and returns its value, or `undefined`. Only one caller gets it. */
    GetDel<T = unknown>(key: string): T | undefined;
    /** Adds to a counter atomically and returns it. The `ttl` counts from the call that creates it. */
    Incr(key: string, by?: number, ttl?: number): number;
    Has(key: string): boolean;
    Del(key: string): void;
    /** Sorted. */
    Keys(prefix?: string): string[];
    Len(): number;
    Clear(): void;
}
/** Each assertion ends the test if it does not hold. `message` says what was expected. */
interface Assertions {
    (condition: unknown, message?: string): void;
    True(value: unknown, message?: string): void;
    False(value: unknown, message?: string): void;
    /** Compares deeply, whatever the order of keys. */
    Equal(actual: unknown, expected: unknown, message?: string): void;
    NotEqual(actual: unknown, expected: unknown, message?: string): void;
    Nil(value: unknown, message?: string): void;
    NotNil(value: unknown, message?: string): void;
    /** Looks for a substring, or for an equal item. */
    Contains(whole: string | unknown[], part: unknown, message?: string): void;
    Match(text: string, pattern: RegExp | string, message?: string): void;
    /** Returns what `fn` throws. For an async function, await it. */
    Throws(fn: () => unknown, message?: string): any;
}
/** The argument of a Test function in a `*_test.ts` file. */
interface Testing {
    readonly assert: Assertions;
    /**
     * Answers every call to a process with `fn`, at any depth, until the test ends. Mock `http.Fetch` to
     * answer `fetch`. Calls that `fn` itself makes reach the real processes. It must not await.
     */
    mock(process: string, fn: (...args: any[]) => unknown): void;
    log(...values: unknown[]): void;
    fail(message: string): never;
    skip(reason?: string): never;
}
/** Turns text into UTF-8. */
declare class TextEncoder {
    readonly encoding: string;
    encode(text?: string): Uint8Array<ArrayBuffer>;
    encodeInto(text: string, into: Uint8Array): {
        read: number;
        written: number;
    };
}
/** Turns bytes into text. With `stream`, a character may be split between calls. */
declare class TextDecoder {
    readonly encoding: string;
    readonly fatal: boolean;
    readonly ignoreBOM: boolean;
    constructor(label?: string, options?: {
        fatal?: boolean;
        ignoreBOM?: boolean;
    });
    decode(input?: ArrayBuffer | ArrayBufferView, options?: {
        stream?: boolean;
    }): string;
}
type URLSearchParamsInit = string | Iterable<readonly (string | number | boolean)[]> | Record<string, string | number | boolean>;
/** The name-value pairs of a query or a form. */
declare class URLSearchParams {
    constructor(init?: URLSearchParamsInit);
    get size(): number;
    get(name: string): string | null;
    getAll(name: string): string[];
    has(name: string, value?: string): boolean;
    append(name: string, value: string | number | boolean): void;
    set(name: string, value: string | number | boolean): void;
    delete(name: string, value?: string): void;
    sort(): void;
    forEach(callback: (value: string, name: string, params: URLSearchParams) => void, thisArg?: unknown): void;
    entries(): IterableIterator<[string, string]>;
    keys(): IterableIterator<string>;
    values(): IterableIterator<string>;
    [Symbol.iterator](): IterableIterator<[string, string]>;
    toString(): string;
    get [Symbol.toStringTag](): string;
}
/** A parsed URL, as in browsers and Node. */
declare class URL {
    constructor(url: string | URL, base?: string | URL);
    static canParse(url: string | URL, base?: string | URL): boolean;
    static parse(url: string | URL, base?: string | URL): URL | null;
    get href(): string;
    set href(value: string);
    get search(): string;
    set search(value: string);
    get protocol(): string;
    set protocol(value: string);
    get username(): string;
    set username(value: string);
    get password(): string;
    set password(value: string);
    get host(): string;
    set host(value: string);
    get hostname(): string;
    set hostname(value: string);
    get port(): string;
    set port(value: string);
    get pathname(): string;
    set pathname(value: string);
    get hash(): string;
    set hash(value: string);
    get origin(): string;
    /** The query. Changing either changes the other. */
    get searchParams(): URLSearchParams;
    toString(): string;
    toJSON(): string;
    get [Symbol.toStringTag](): string;
}
/** Pauses and delays. */
declare const time: {
    /** Blocks the whole call, timers included. */
    Sleep(ms: number): void;
    /** Runs a process later. It outlives this call, but not a restart. */
    After(ms: number, process: string, ...args: unknown[]): void;
};
/** Drops a leading `::`, and translates such a text if the language pack has it. */
declare function $L(text: string): string;
/** Base64 of a text's UTF-8. */
declare function btoa(text: string): string;
/** The UTF-8 text that base64 stands for. */
declare function atob(base64: string): string;
/** Calls the one JavaScript function in `source`, with the app's authority. */
declare function Eval(source: string, ...args: unknown[]): any;
interface Authorization {
    sub: string;
    /** The token's id. */
    client_id: string;
    /** The token's scopes, with spaces between. */
    scope: string;
    session_id?: string;
}
/** Who called, or null if no token did. */
declare function Authorized(): Authorization | null;
/** Constructs an object, hands it to `fn`, and releases it afterwards. */
declare function Use<Args extends unknown[], T, R>(Ctor: new (...args: Args) => T, ...rest: [...Args, (instance: T) => R]): R;
/** Sends a server-sent event from a route that streams. */
declare function ssEvent(name: string, data: unknown): void;
/** Ends the call, and so its stream, at once. */
declare function cancel(): never;
/** @deprecated yaogate has no ORM: use `sql.<connector>.Query`. */
declare function Query(): never;
/** @deprecated Use a flow, or `Process.async`. */
declare function Plan(): never;
/** @deprecated Use `jobs.Start`. */
declare function Job(): never;
/** @deprecated Use `import`. */
declare function Require(..._args: unknown[]): never;
/** @deprecated Use `Process`, with a script under `scripts/`. */
declare function Studio(..._args: unknown[]): never;

/** What Run makes of a function's result: a promise is awaited, and a generator gathered. */
type ProcessResult<R> = 0 extends 1 & R
  ? any
  : Awaited<R> extends Generator<infer Item, infer Last, any> | AsyncGenerator<infer Item, infer Last, any>
    ? unknown extends Last ? Item[] : [Last] extends [void] ? Item[] : Last
    : [Awaited<R>] extends [void] ? null : Awaited<R>

type ProcessChunk<R> = Awaited<R> extends Generator<infer Item, any, any> | AsyncGenerator<infer Item, any, any> ? Item : any

/** A known name, or a string that is not known until the script runs. A misspelt literal is neither. */
type ProcessName<N> = N extends keyof Processes ? N : string extends N ? N : keyof Processes

type ProcessArgs<N> = N extends keyof Processes ? Parameters<Processes[N]> : unknown[]
type ProcessReturn<N> = N extends keyof Processes ? ReturnType<Processes[N]> : any

declare const Process: {
  /** Calls a process and returns its result, or throws an Exception. */
  <N extends string>(name: ProcessName<N>, ...args: ProcessArgs<N>): ProcessResult<ProcessReturn<N>>
  /** Starts a process, so that several can run at once. */
  async<N extends string>(name: ProcessName<N>, ...args: ProcessArgs<N>): Promise<ProcessResult<ProcessReturn<N>>>
  /** Yields a process's chunks as they come. Leaving the loop cancels it. */
  stream<N extends string>(name: ProcessName<N>, ...args: ProcessArgs<N>): AsyncGenerator<ProcessChunk<ProcessReturn<N>>>
}

declare function setTimeout<Args extends unknown[]>(callback: (...args: Args) => void, ms?: number, ...args: Args): number
/** For `new Promise((resolve) => setTimeout(resolve, ms))`, whose callback gets no argument. */
declare function setTimeout(callback: (nothing: void) => void, ms?: number): number
declare function setInterval<Args extends unknown[]>(callback: (...args: Args) => void, ms?: number, ...args: Args): number
declare function clearTimeout(id?: number): void
declare function clearInterval(id?: number): void

interface YaoRuntime {
  DOMException: typeof DOMException
  AbortSignal: typeof AbortSignal
  AbortController: typeof AbortController
  structuredClone: typeof structuredClone
  console: typeof console
  crypto: typeof crypto
  Exception: typeof Exception
  Headers: typeof Headers
  FetchBodyStream: typeof FetchBodyStream
  FetchMessage: typeof FetchMessage
  Request: typeof Request
  Response: typeof Response
  fetch: typeof fetch
  FS: typeof FS
  http: typeof http
  log: typeof log
  MCP: typeof MCP
  queueMicrotask: typeof queueMicrotask
  All: typeof All
  Any: typeof Any
  Race: typeof Race
  Store: typeof Store
  TextEncoder: typeof TextEncoder
  TextDecoder: typeof TextDecoder
  URLSearchParams: typeof URLSearchParams
  URL: typeof URL
  time: typeof time
  $L: typeof $L
  btoa: typeof btoa
  atob: typeof atob
  Eval: typeof Eval
  Authorized: typeof Authorized
  Use: typeof Use
  ssEvent: typeof ssEvent
  cancel: typeof cancel
  Query: typeof Query
  Plan: typeof Plan
  Job: typeof Job
  Require: typeof Require
  Studio: typeof Studio
  Process: typeof Process
  setTimeout: typeof setTimeout
  setInterval: typeof setInterval
  clearTimeout: typeof clearTimeout
  clearInterval: typeof clearInterval
}

declare module "@yao/runtime" {
  export const DOMException: YaoRuntime["DOMException"]
  export type DOMException = InstanceType<YaoRuntime["DOMException"]>
  export const AbortSignal: YaoRuntime["AbortSignal"]
  export type AbortSignal = InstanceType<YaoRuntime["AbortSignal"]>
  export const AbortController: YaoRuntime["AbortController"]
  export type AbortController = InstanceType<YaoRuntime["AbortController"]>
  export const structuredClone: YaoRuntime["structuredClone"]
  export const console: YaoRuntime["console"]
  export const crypto: YaoRuntime["crypto"]
  export const Exception: YaoRuntime["Exception"]
  export type Exception = InstanceType<YaoRuntime["Exception"]>
  export const Headers: YaoRuntime["Headers"]
  export type Headers = InstanceType<YaoRuntime["Headers"]>
  export const FetchBodyStream: YaoRuntime["FetchBodyStream"]
  export type FetchBodyStream = InstanceType<YaoRuntime["FetchBodyStream"]>
  export const FetchMessage: YaoRuntime["FetchMessage"]
  export type FetchMessage = InstanceType<YaoRuntime["FetchMessage"]>
  export const Request: YaoRuntime["Request"]
  export type Request = InstanceType<YaoRuntime["Request"]>
  export const Response: YaoRuntime["Response"]
  export type Response = InstanceType<YaoRuntime["Response"]>
  export const fetch: YaoRuntime["fetch"]
  export const FS: YaoRuntime["FS"]
  export type FS = InstanceType<YaoRuntime["FS"]>
  export const http: YaoRuntime["http"]
  export const log: YaoRuntime["log"]
  export const MCP: YaoRuntime["MCP"]
  export type MCP = InstanceType<YaoRuntime["MCP"]>
  export const queueMicrotask: YaoRuntime["queueMicrotask"]
  export const All: YaoRuntime["All"]
  export const Any: YaoRuntime["Any"]
  export const Race: YaoRuntime["Race"]
  export const Store: YaoRuntime["Store"]
  export type Store = InstanceType<YaoRuntime["Store"]>
  export const TextEncoder: YaoRuntime["TextEncoder"]
  export type TextEncoder = InstanceType<YaoRuntime["TextEncoder"]>
  export const TextDecoder: YaoRuntime["TextDecoder"]
  export type TextDecoder = InstanceType<YaoRuntime["TextDecoder"]>
  export const URLSearchParams: YaoRuntime["URLSearchParams"]
  export type URLSearchParams = InstanceType<YaoRuntime["URLSearchParams"]>
  export const URL: YaoRuntime["URL"]
  export type URL = InstanceType<YaoRuntime["URL"]>
  export const time: YaoRuntime["time"]
  export const $L: YaoRuntime["$L"]
  export const btoa: YaoRuntime["btoa"]
  export const atob: YaoRuntime["atob"]
  export const Eval: YaoRuntime["Eval"]
  export const Authorized: YaoRuntime["Authorized"]
  export const Use: YaoRuntime["Use"]
  export const ssEvent: YaoRuntime["ssEvent"]
  export const cancel: YaoRuntime["cancel"]
  export const Query: YaoRuntime["Query"]
  export const Plan: YaoRuntime["Plan"]
  export const Job: YaoRuntime["Job"]
  export const Require: YaoRuntime["Require"]
  export const Studio: YaoRuntime["Studio"]
  export const Process: YaoRuntime["Process"]
  export const setTimeout: YaoRuntime["setTimeout"]
  export const setInterval: YaoRuntime["setInterval"]
  export const clearTimeout: YaoRuntime["clearTimeout"]
  export const clearInterval: YaoRuntime["clearInterval"]
}

interface Processes {
  /** Run one turn of any agent by its id, as Yao does. A run that fails is returned as {error}, not thrown. A stream's chunks are Messages. */
  "agent.Call": (input?: {
    /** which created agent to run; an assistant's own process needs none */
    agent_id?: string
    /** one user message, instead of messages */
    text?: string
    /** OpenAI chat messages */
    messages?: any[] | null
    /** chat_id, connector, locale, theme, route, mode, referer, metadata, skip and accept */
    options?: any
    /** another name for agent_id */
    assistant_id?: string
    /** options.connector */
    model?: string
    /** options.chat_id */
    chat_id?: string
    /** options.locale */
    locale?: string
    /** options.route */
    route?: string
    /** options.metadata */
    metadata?: any
    /** options.skip */
    skip?: any
    /** in seconds */
    timeout?: number
  }) => {
    agent_id: string
    /** the outputs, as one text */
    content?: string
    /** why the run failed */
    error?: string
    response?: {
      run_id: string
      session_id: string
      chat_id: string
      outputs: string[]
      next?: any
      usage: {
        prompt_tokens: number
        completion_tokens: number
        total_tokens: number
        usd?: number
        /** the provider did not report all of it, as after an abort, so it is a high guess */
        estimated?: boolean
      }
      turns: number
      tool_calls: number
    } | null
  }
  /** Run one turn of an agent that gateway.CreateAgent made. A stream's chunks are Messages. */
  "agent.RunCreated": (input?: {
    /** which created agent to run; an assistant's own process needs none */
    agent_id?: string
    /** one user message, instead of messages */
    text?: string
    /** OpenAI chat messages */
    messages?: any[] | null
    /** chat_id, connector, locale, theme, route, mode, referer, metadata, skip and accept */
    options?: any
  }) => {
    run_id: string
    session_id: string
    chat_id: string
    outputs: string[]
    next?: any
    usage: {
      prompt_tokens: number
      completion_tokens: number
      total_tokens: number
      usd?: number
      /** the provider did not report all of it, as after an abort, so it is a high guess */
      estimated?: boolean
    }
    turns: number
    tool_calls: number
  }
  /** Export approvals, oldest first, chained by hashes that `yaogate verify` checks. */
  "approvals.ExportApprovals": (input?: {
    /** ndjson (the default) has an entry on each line, and json an array of them */
    format?: "ndjson" | "json"
    decision?: "pending" | "allow" | "deny" | "timeout" | "error"
    /** only those of this subject */
    principal?: string
    subject_type?: "tool" | "channel_send" | "secret_access" | "browser_action"
    /** only those asked for at or after this time */
    since_unix_ms?: number
    /** only those asked for before this time */
    until_unix_ms?: number
  }) => {
    /** how many records the export has */
    count: number
    /** the last hash of the chain: keep it apart from the file, to show later that the file is this one */
    hash: string
    /** the whole export, unless it was streamed, when it is the text of the chunks joined */
    text?: string
  }
  /** Show an approval: who wants to run what, and what was decided. */
  "approvals.GetApproval": (input: { approval_id: string }) => {
    approval_id: string
    /** the caller's subject */
    principal: string
    token_id?: string
    /** how the outermost call came in */
    door: string
    process: string
    /** the process that made the call, if it is nested */
    inside?: string
    /** the list of arguments, with secrets redacted */
    args: any
    /** the size of the arguments as they were sent */
    args_bytes: number
    /** args shows only a part of what would run */
    args_truncated?: boolean
    subject_type: "tool" | "channel_send" | "secret_access" | "browser_action"
    risk: "low" | "medium" | "high" | "critical"
    /** the pattern of the rule that matched */
    rule: string
    /** error means that it was cancelled, and reason says why */
    decision: "pending" | "allow" | "deny" | "timeout" | "error"
    decision_scope?: "once" | "session" | "timeboxed"
    decided_by?: string
    /** who denied it after it had been allowed */
    withdrawn_by?: string
    reason?: string
    created_unix_ms: number
    decided_unix_ms?: number
    /** when a call first ran on it */
    used_unix_ms?: number
    /** when it times out, or its decision stops applying; absent if that lasts as long as the token */
    expires_unix_ms?: number
    console_url?: string
  }
  /** List approvals, newest first. A token that may not decide sees only those of its own subject. */
  "approvals.ListApprovals": (input?: {
    decision?: "pending" | "allow" | "deny" | "timeout" | "error"
    /** only those of this subject */
    principal?: string
    subject_type?: "tool" | "channel_send" | "secret_access" | "browser_action"
    /** only those asked for at or after this time */
    since_unix_ms?: number
    /** only those asked for before this time */
    until_unix_ms?: number
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    approvals: Array<{
      approval_id: string
      /** the caller's subject */
      principal: string
      token_id?: string
      /** how the outermost call came in */
      door: string
      process: string
      /** the process that made the call, if it is nested */
      inside?: string
      /** the list of arguments, with secrets redacted */
      args: any
      /** the size of the arguments as they were sent */
      args_bytes: number
      /** args shows only a part of what would run */
      args_truncated?: boolean
      subject_type: "tool" | "channel_send" | "secret_access" | "browser_action"
      risk: "low" | "medium" | "high" | "critical"
      /** the pattern of the rule that matched */
      rule: string
      /** error means that it was cancelled, and reason says why */
      decision: "pending" | "allow" | "deny" | "timeout" | "error"
      decision_scope?: "once" | "session" | "timeboxed"
      decided_by?: string
      /** who denied it after it had been allowed */
      withdrawn_by?: string
      reason?: string
      created_unix_ms: number
      decided_unix_ms?: number
      /** when a call first ran on it */
      used_unix_ms?: number
      /** when it times out, or its decision stops applying; absent if that lasts as long as the token */
      expires_unix_ms?: number
      console_url?: string
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Stream the pending approvals, then each one as it is asked for or decided. */
  "approvals.Watch": () => null
  /** Export audit records, oldest first, chained by hashes. The text of the chunks, joined, is a file that `yaogate verify` checks. */
  "audit.Export": (input?: {
    /** only this subject and those beneath it, such as its sandboxes */
    subject?: string
    /** only processes whose own name matches this pattern, such as vault.*; letter case does not count */
    process?: string
    outcome?: "ok" | "denied" | "error"
    /** only calls that ended at this time or later */
    since_unix_ms?: number
    /** only calls that ended before this time */
    until_unix_ms?: number
    /** ndjson (the default) has an entry on each line, and json an array of them */
    format?: "ndjson" | "json"
  }) => {
    /** how many records the export has */
    count: number
    /** the last hash of the chain: keep it apart from the file, to show later that the file is this one */
    hash: string
    /** the whole export, unless it was streamed, when it is the text of the chunks joined */
    text?: string
  }
  /** List the audit records of the caller's subject, or everyone's for an admin. */
  "audit.List": (input?: {
    /** only this subject and those beneath it, such as its sandboxes */
    subject?: string
    /** only processes whose own name matches this pattern, such as vault.*; letter case does not count */
    process?: string
    outcome?: "ok" | "denied" | "error"
    /** only calls that ended at this time or later */
    since_unix_ms?: number
    /** only calls that ended before this time */
    until_unix_ms?: number
    /** list the last 1024 calls of any kind, which this gateway keeps in memory, instead of those on disk */
    recent?: boolean
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** newest first */
    records: Array<{
      /** orders the records */
      id: string
      /** when the call ended */
      time_unix_ms: number
      /** empty if the caller was not identified */
      subject: string
      token_id?: string
      /** the way in of the outermost call, such as grpc, http, mcp, cli, job, schedule or guard */
      door: string
      /** its own name, or the name asked for if there is no such process */
      process: string
      outcome: "ok" | "denied" | "error"
      /** of the error, such as NotFound */
      code?: string
      /** of the error, redacted */
      message?: string
      /** in microseconds, with any wait for an approval */
      duration_us: number
      call_id?: string
      /** call_id of the call that made this one */
      parent_id?: string
      parent_process?: string
      /** call_id of the call that started the job that this one is, or is part of */
      origin_id?: string
      origin_process?: string
      approval_id?: string
      /** whether it ran with the app's authority */
      app?: boolean
      /** what it touched */
      notes?: Array<{
        /** such as secret, command or token_id */
        kind: string
        text: string
      }>
      /** if present, this record is no call: it counts calls that were not written */
      left_out?: number
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Delete a credential profile, and leave the secrets that it names. */
  "auth.DeleteProfile": (input: {
    /** up to 128 letters, digits and . _ - */
    profile_id: string
    /** global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise the caller's own */
    scope?: string
  }) => {
    /** false if there was no such profile */
    deleted: boolean
  }
  /** Report whether each credential profile is usable, and how its refreshes went. */
  "auth.GetHealth": (input?: {
    /** only this scope */
    scope?: string
    /** only profiles with this id */
    profile_id?: string
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    profiles: Array<{
      profile_id: string
      scope: string
      state: "ok" | "expiring" | "expired" | "missing" | "static"
      /** of the access token */
      expires_unix_ms?: number
      /** that succeeded, since the profile was set */
      refreshes: number
      refresh_failures: number
      /** after a failure, the earliest time of the next try */
      retry_unix_ms?: number
      /** what is missing, or why the last refresh failed */
      error?: string
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Return a credential profile. */
  "auth.GetProfile": (input: {
    /** up to 128 letters, digits and . _ - */
    profile_id: string
    /** global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise the caller's own */
    scope?: string
  }) => {
    /** up to 128 letters, digits and . _ - */
    profile_id: string
    /** global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise the caller's own */
    scope?: string
    /** the vault name of an API key, such as global/openai */
    api_key?: string
    /** instead of api_key */
    oauth?: {
      /** the provider's token endpoint */
      token_url: string
      client_id: string
      /** a vault name */
      client_secret?: string
      /** a vault name, rewritten when the provider rotates the token; without it, the grant is client credentials */
      refresh_token?: string
      /** the vault name to keep the access token under, for use in placeholders; a private one by default */
      access_token?: string
      /** when the token that is already under access_token expires */
      expires_unix_ms?: number
      /** OAuth scopes to ask for */
      scopes?: string[]
      /** further fields of the token request, such as audience */
      params?: Record<string, string>
      /** how the client's id and secret are sent; by default basic, then post if that fails */
      client_auth?: "basic" | "post"
    } | null
  }
  /** List credential profiles. */
  "auth.ListProfiles": (input?: {
    /** only this scope */
    scope?: string
    /** only profiles with this id */
    profile_id?: string
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    profiles: Array<{
      /** up to 128 letters, digits and . _ - */
      profile_id: string
      /** global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise the caller's own */
      scope?: string
      /** the vault name of an API key, such as global/openai */
      api_key?: string
      /** instead of api_key */
      oauth?: {
        /** the provider's token endpoint */
        token_url: string
        client_id: string
        /** a vault name */
        client_secret?: string
        /** a vault name, rewritten when the provider rotates the token; without it, the grant is client credentials */
        refresh_token?: string
        /** the vault name to keep the access token under, for use in placeholders; a private one by default */
        access_token?: string
        /** when the token that is already under access_token expires */
        expires_unix_ms?: number
        /** OAuth scopes to ask for */
        scopes?: string[]
        /** further fields of the token request, such as audience */
        params?: Record<string, string>
        /** how the client's id and secret are sent; by default basic, then post if that fails */
        client_auth?: "basic" | "post"
      } | null
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Create or replace a credential profile, which names secrets in the vault. */
  "auth.SetProfile": (input: {
    /** up to 128 letters, digits and . _ - */
    profile_id: string
    /** global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise the caller's own */
    scope?: string
    /** the vault name of an API key, such as global/openai */
    api_key?: string
    /** instead of api_key */
    oauth?: {
      /** the provider's token endpoint */
      token_url: string
      client_id: string
      /** a vault name */
      client_secret?: string
      /** a vault name, rewritten when the provider rotates the token; without it, the grant is client credentials */
      refresh_token?: string
      /** the vault name to keep the access token under, for use in placeholders; a private one by default */
      access_token?: string
      /** when the token that is already under access_token expires */
      expires_unix_ms?: number
      /** OAuth scopes to ask for */
      scopes?: string[] | null
      /** further fields of the token request, such as audience */
      params?: Record<string, string>
      /** how the client's id and secret are sent; by default basic, then post if that fails */
      client_auth?: "basic" | "post"
    } | null
  }) => {
    /** up to 128 letters, digits and . _ - */
    profile_id: string
    /** global, agent:<id> or principal:<subject>; global by default for an admin, and otherwise the caller's own */
    scope?: string
    /** the vault name of an API key, such as global/openai */
    api_key?: string
    /** instead of api_key */
    oauth?: {
      /** the provider's token endpoint */
      token_url: string
      client_id: string
      /** a vault name */
      client_secret?: string
      /** a vault name, rewritten when the provider rotates the token; without it, the grant is client credentials */
      refresh_token?: string
      /** the vault name to keep the access token under, for use in placeholders; a private one by default */
      access_token?: string
      /** when the token that is already under access_token expires */
      expires_unix_ms?: number
      /** OAuth scopes to ask for */
      scopes?: string[]
      /** further fields of the token request, such as audience */
      params?: Record<string, string>
      /** how the client's id and secret are sent; by default basic, then post if that fails */
      client_auth?: "basic" | "post"
    } | null
  }
  /** Click an element. */
  "browser.Click": (input?: {
    /** from the snapshot, such as e12 */
    ref?: string
    /** CSS, instead of ref */
    selector?: string
    /** if the element cannot be used, keep a picture for Screenshot's last_failure */
    screenshot_on_failure?: boolean
    /** false leaves out the tree */
    snapshot?: boolean | null
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
    button?: "left" | "right"
    /** 2 for a double click */
    click_count?: number
  }) => {
    success: boolean
    url: string
    title: string
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
    /** the tabs that the page opened, for SwitchTab */
    new_tabs?: string[]
    /** of Select: the values of the chosen options */
    selected?: string[]
    scroll_x?: number | null
    scroll_y?: number | null
  }
  /** End a session, and close its tabs. */
  "browser.CloseSession": (input?: {
    /** your default session if left out */
    session_id?: string
  }) => { closed: boolean }
  /** Close a tab, and list those that are left. */
  "browser.CloseTab": (input?: {
    /** from ListTabs; the active tab if left out */
    tab_id?: string
    /** your default session if left out */
    session_id?: string
  }) => {
    tabs: Array<{
      tab_id: string
      url: string
      title: string
      active?: boolean
      dialog?: {
        /** alert, confirm or prompt */
        type: string
        message: string
        default_prompt?: string
      } | null
    }>
  }
  /** List the latest console messages and uncaught errors. */
  "browser.ConsoleLog": (input?: {
    /** leave out what is less severe */
    min_level?: "debug" | "info" | "warning" | "error"
    /** only entries after this seq */
    since?: number
    /** most entries to return, the newest */
    limit?: number
    /** your default session if left out */
    session_id?: string
  }) => {
    entries: Array<{
      seq: number
      time_unix_ms: number
      tab_id?: string
      level: "debug" | "info" | "warning" | "error"
      text: string
      /** the script's URL and line */
      source?: string
    }>
    /** how many older entries were cut */
    dropped?: number
  }
  /** Make a profile, which keeps cookies and local storage between sessions. */
  "browser.CreateProfile": (input: {
    /** up to 100 characters, and unlike the names of the caller's other profiles */
    name: string
  }) => {
    profile_id: string
    name: string
    /** whether new sessions that name no profile get this one */
    active: boolean
    /** evaluate or placeholders, once it has used one and so refuses the other */
    mode?: string
    created_unix_ms: number
    updated_unix_ms: number
  }
  /** Start a browser session, with cookies and tabs of its own. */
  "browser.CreateSession": (input?: {
    /** values to lower */
    budget?: {
      max_navigation_timeout_ms?: number
      max_action_timeout_ms?: number
      max_session_lifetime_ms?: number
      max_screenshot_bytes?: number
      max_response_bytes?: number
      max_type_input_bytes?: number
      max_tabs?: number
      max_actions_per_session?: number
      max_actions_per_window?: number
      /** may only be made longer */
      action_rate_window_ms?: number
      max_observe_snapshot_bytes?: number
      max_visible_text_bytes?: number
      max_network_log_entries?: number
      max_action_log_entries?: number
      max_network_log_bytes?: number
    }
    /** how long it lasts without a call: 10 minutes by default */
    idle_ttl_ms?: number
    /** the only hosts that its pages may reach, such as example.com or *.example.com */
    allowed_domains?: string[] | null
    /** reach private addresses: for admin and the app's code */
    allow_private_targets?: boolean
    allow_downloads?: boolean
    /** the profile whose cookies and storage it uses and keeps */
    profile_id?: string
    /** make it the session of your calls that name none */
    default?: boolean
  }) => {
    session_id: string
    subject: string
    default?: boolean
    created_unix_ms: number
    /** when its latest call ended */
    used_unix_ms: number
    idle_ttl_ms: number
    allowed_domains?: string[]
    allow_private_targets: boolean
    allow_downloads: boolean
    profile_id?: string
    tabs: number
    /** how many it has been charged */
    actions: number
    effective_budget: {
      max_navigation_timeout_ms?: number
      max_action_timeout_ms?: number
      max_session_lifetime_ms?: number
      max_screenshot_bytes?: number
      max_response_bytes?: number
      max_type_input_bytes?: number
      max_tabs?: number
      max_actions_per_session?: number
      max_actions_per_window?: number
      /** may only be made longer */
      action_rate_window_ms?: number
      max_observe_snapshot_bytes?: number
      max_visible_text_bytes?: number
      max_network_log_entries?: number
      max_action_log_entries?: number
      max_network_log_bytes?: number
    }
  }
  /** Delete a profile with all that it holds. */
  "browser.DeleteProfile": (input: { profile_id: string }) => {
    /** false if there was no such profile */
    deleted: boolean
  }
  /** Run JavaScript in the active tab, and return its value. The session then takes no vault placeholder. */
  "browser.Evaluate": (input: {
    /** JavaScript; a promise is awaited */
    expression: string
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
  }) => {
    /** null for undefined; text for NaN, Infinity and a BigInt */
    value: any
  }
  /** Print the active tab to a PDF. */
  "browser.ExportPdf": (input?: {
    landscape?: boolean
    /** such as 1-5, 8; all by default */
    page_ranges?: string
    /** your default session if left out */
    session_id?: string
  }) => { pdf_base64: string; mime_type: string; size_bytes: number }
  /** Say what the session's pages may use. */
  "browser.GetPermissions": (input?: {
    /** your default session if left out */
    session_id?: string
  }) => {
    camera?: "allow" | "deny"
    microphone?: "allow" | "deny"
    location?: "allow" | "deny"
    clipboard?: "allow" | "deny"
    notifications?: "allow" | "deny"
  }
  /** Describe a session and its budget. */
  "browser.GetSession": (input?: {
    /** your default session if left out */
    session_id?: string
  }) => {
    session_id: string
    subject: string
    default?: boolean
    created_unix_ms: number
    /** when its latest call ended */
    used_unix_ms: number
    idle_ttl_ms: number
    allowed_domains?: string[]
    allow_private_targets: boolean
    allow_downloads: boolean
    profile_id?: string
    tabs: number
    /** how many it has been charged */
    actions: number
    effective_budget: {
      max_navigation_timeout_ms?: number
      max_action_timeout_ms?: number
      max_session_lifetime_ms?: number
      max_screenshot_bytes?: number
      max_response_bytes?: number
      max_type_input_bytes?: number
      max_tabs?: number
      max_actions_per_session?: number
      max_actions_per_window?: number
      /** may only be made longer */
      action_rate_window_ms?: number
      max_observe_snapshot_bytes?: number
      max_visible_text_bytes?: number
      max_network_log_entries?: number
      max_action_log_entries?: number
      max_network_log_bytes?: number
    }
  }
  /** Give the title of the active tab. */
  "browser.GetTitle": (input?: {
    /** your default session if left out */
    session_id?: string
  }) => { title: string }
  /** Answer the alert, confirm or prompt that the page shows. */
  "browser.HandleDialog": (input: {
    /** true for OK, false for Cancel */
    accept: boolean
    /** the answer to a prompt; its default if left out */
    prompt_text?: string | null
    /** your default session if left out */
    session_id?: string
  }) => {
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
  }
  /** Say whether Chromium is installed and running, without starting it. */
  "browser.Health": () => {
    /** running, idle (the next session starts it) or missing */
    status: string
    /** what to install, if it is missing */
    problem?: string
    version?: string
    /** whether the running Chromium uses its own sandbox */
    sandboxed?: boolean | null
    active_sessions: number
  }
  /** Outline an element for a while, as for a screenshot. */
  "browser.Highlight": (input?: {
    /** from the snapshot, such as e12 */
    ref?: string
    /** CSS, instead of ref */
    selector?: string
    /** if the element cannot be used, keep a picture for Screenshot's last_failure */
    screenshot_on_failure?: boolean
    /** false leaves out the tree */
    snapshot?: boolean | null
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
    /** 3000 by default */
    duration_ms?: number
  }) => {
    success: boolean
    url: string
    title: string
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
    /** the tabs that the page opened, for SwitchTab */
    new_tabs?: string[]
    /** of Select: the values of the chosen options */
    selected?: string[]
    scroll_x?: number | null
    scroll_y?: number | null
  }
  /** Give a session's action log, and its cookies and local storage without their values. */
  "browser.InspectSession": (input?: {
    /** your default session if left out */
    session_id?: string
  }) => {
    session_id: string
    subject: string
    default?: boolean
    created_unix_ms: number
    /** when its latest call ended */
    used_unix_ms: number
    idle_ttl_ms: number
    allowed_domains?: string[]
    allow_private_targets: boolean
    allow_downloads: boolean
    profile_id?: string
    tabs: number
    /** how many it has been charged */
    actions: number
    effective_budget: {
      max_navigation_timeout_ms?: number
      max_action_timeout_ms?: number
      max_session_lifetime_ms?: number
      max_screenshot_bytes?: number
      max_response_bytes?: number
      max_type_input_bytes?: number
      max_tabs?: number
      max_actions_per_session?: number
      max_actions_per_window?: number
      /** may only be made longer */
      action_rate_window_ms?: number
      max_observe_snapshot_bytes?: number
      max_visible_text_bytes?: number
      max_network_log_entries?: number
      max_action_log_entries?: number
      max_network_log_bytes?: number
    }
    /** evaluate or placeholders, once it has used one and so refuses the other */
    mode?: string
    /** why its profile is not up to date */
    profile_error?: string
    cookies: Array<{
      name: string
      domain: string
      path: string
      secure: boolean
      http_only: boolean
      expires_unix_ms?: number
      value_bytes: number
    }>
    /** how many more there are */
    cookies_cut?: number
    storage: Array<{ origin: string; key: string; value_bytes: number }>
    /** how many more there are */
    storage_cut?: number
    /** oldest first */
    action_log: Array<{
      process: string
      time_unix_ms: number
      duration_ms: number
      /** OK, or the code of the error */
      outcome: string
    }>
    /** how many earlier ones there were */
    action_log_cut?: number
  }
  /** List the session's downloads, oldest first. */
  "browser.ListDownloadArtifacts": (input?: {
    /** your default session if left out */
    session_id?: string
  }) => {
    artifacts: Array<{
      artifact_id: string
      /** in_progress, complete or failed */
      state: string
      source_url: string
      file_name: string
      created_unix_ms: number
      size_bytes: number
      mime_type?: string
      sha256?: string
      quarantined: boolean
      quarantine_reason?: string
      error?: string
    }>
  }
  /** List the caller's profiles. */
  "browser.ListProfiles": (input?: {
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** oldest first */
    profiles: Array<{
      profile_id: string
      name: string
      /** whether new sessions that name no profile get this one */
      active: boolean
      /** evaluate or placeholders, once it has used one and so refuses the other */
      mode?: string
      created_unix_ms: number
      updated_unix_ms: number
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** List your browser sessions, oldest first. */
  "browser.ListSessions": (input?: {
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    sessions: Array<{
      session_id: string
      subject: string
      default?: boolean
      created_unix_ms: number
      /** when its latest call ended */
      used_unix_ms: number
      idle_ttl_ms: number
      allowed_domains?: string[]
      allow_private_targets: boolean
      allow_downloads: boolean
      profile_id?: string
      tabs: number
      /** how many it has been charged */
      actions: number
      effective_budget: {
        max_navigation_timeout_ms?: number
        max_action_timeout_ms?: number
        max_session_lifetime_ms?: number
        max_screenshot_bytes?: number
        max_response_bytes?: number
        max_type_input_bytes?: number
        max_tabs?: number
        max_actions_per_session?: number
        max_actions_per_window?: number
        /** may only be made longer */
        action_rate_window_ms?: number
        max_observe_snapshot_bytes?: number
        max_visible_text_bytes?: number
        max_network_log_entries?: number
        max_action_log_entries?: number
        max_network_log_bytes?: number
      }
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** List the tabs, popups among them. */
  "browser.ListTabs": (input?: {
    /** your default session if left out */
    session_id?: string
  }) => {
    tabs: Array<{
      tab_id: string
      url: string
      title: string
      active?: boolean
      dialog?: {
        /** alert, confirm or prompt */
        type: string
        message: string
        default_prompt?: string
      } | null
    }>
  }
  /** Open a URL in the active tab. */
  "browser.Navigate": (input: {
    /** an http or https URL */
    url: string
    /** false leaves out the tree */
    snapshot?: boolean | null
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
  }) => {
    final_url: string
    status_code: number
    title: string
    /** if the URL was a download, which leaves the page as it was */
    download?: {
      artifact_id: string
      /** in_progress, complete or failed */
      state: string
      source_url: string
      file_name: string
      created_unix_ms: number
      size_bytes: number
      mime_type?: string
      sha256?: string
      quarantined: boolean
      quarantine_reason?: string
      error?: string
    } | null
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
  }
  /** List the latest requests of the session's pages, and what was refused. */
  "browser.NetworkLog": (input?: {
    /** only entries after this seq */
    since?: number
    /** most entries to return, the newest */
    limit?: number
    /** your default session if left out */
    session_id?: string
  }) => {
    entries: Array<{
      seq: number
      time_unix_ms: number
      tab_id?: string
      method: string
      url: string
      type: string
      status_code?: number
      bytes?: number
      duration_ms?: number
      error?: string
    }>
    /** how many older entries were cut */
    dropped?: number
    /** the latest addresses that the session was kept from */
    refused?: Array<{ address: string; reason: string }>
  }
  /** Read the page, or one element, as a tree with refs to act on. */
  "browser.Observe": (input?: {
    /** from the snapshot, such as e12 */
    ref?: string
    /** CSS, instead of ref */
    selector?: string
    /** next_offset of the previous part */
    offset?: number
    /** of the tree and of the DOM; at most the budget's, which is the default */
    max_bytes?: number
    /** true if left out, except with an offset */
    include_visible_text?: boolean | null
    include_dom?: boolean
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
  }) => {
    url: string
    title: string
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
    visible_text?: string
    dom?: string
  }
  /** Open a tab, and make it the active one. */
  "browser.OpenTab": (input?: {
    /** an http or https URL; a blank tab if left out */
    url?: string
    /** false leaves out the tree */
    snapshot?: boolean | null
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
  }) => {
    tab_id: string
    final_url: string
    status_code: number
    title: string
    /** if the URL was a download, which leaves the page as it was */
    download?: {
      artifact_id: string
      /** in_progress, complete or failed */
      state: string
      source_url: string
      file_name: string
      created_unix_ms: number
      size_bytes: number
      mime_type?: string
      sha256?: string
      quarantined: boolean
      quarantine_reason?: string
      error?: string
    } | null
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
  }
  /** Press a key, in an element or where the focus is. */
  "browser.Press": (input: {
    /** such as Enter, Escape, ArrowDown or Control+a */
    key: string
    /** from the snapshot, such as e12 */
    ref?: string
    /** CSS, instead of ref */
    selector?: string
    /** if the element cannot be used, keep a picture for Screenshot's last_failure */
    screenshot_on_failure?: boolean
    /** false leaves out the tree */
    snapshot?: boolean | null
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
  }) => {
    success: boolean
    url: string
    title: string
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
    /** the tabs that the page opened, for SwitchTab */
    new_tabs?: string[]
    /** of Select: the values of the chosen options */
    selected?: string[]
    scroll_x?: number | null
    scroll_y?: number | null
  }
  /** Wait for a download, and read it. */
  "browser.ReadDownloadArtifact": (input: {
    artifact_id: string
    /** next_offset of the previous part */
    offset?: number
    /** 4 MiB by default, and at most */
    max_bytes?: number
    /** your default session if left out */
    session_id?: string
  }) => {
    artifact_id: string
    /** in_progress, complete or failed */
    state: string
    source_url: string
    file_name: string
    created_unix_ms: number
    size_bytes: number
    mime_type?: string
    sha256?: string
    quarantined: boolean
    quarantine_reason?: string
    error?: string
    content_base64: string
    /** absent on the last part */
    next_offset?: number
    /** a secret was taken out, so the size and hash are not the content's */
    redacted?: boolean
  }
  /** Do what a browser extension asks: open a tab, or give the selection or a snapshot. */
  "browser.RelayAction": (input: {
    action: "open_tab" | "capture_selection" | "send_page_snapshot"
    /** for open_tab */
    url?: string
    /** from the snapshot, such as e12 */
    ref?: string
    /** CSS, instead of ref */
    selector?: string
    /** your default session if left out */
    session_id?: string
  }) => {
    tab_id: string
    url: string
    title: string
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
    visible_text?: string
    dom?: string
    /** what is selected in the page, or the text of the element */
    selected_text?: string
  }
  /** Give a profile another name. */
  "browser.RenameProfile": (input: {
    profile_id: string
    /** up to 100 characters, and unlike the names of the caller's other profiles */
    name: string
  }) => {
    profile_id: string
    /** up to 100 characters, and unlike the names of the caller's other profiles */
    name: string
  }
  /** Close every tab and clear cookies and storage, in the session's profile too. */
  "browser.ResetState": (input?: {
    /** your default session if left out */
    session_id?: string
  }) => {
    /** the one blank tab */
    tab_id: string
    cookies_cleared: number
  }
  /** Take a picture of the active tab. */
  "browser.Screenshot": (input?: {
    /** the whole page, not only the window */
    full_page?: boolean
    /** png by default, or jpeg if that is too large */
    format?: "png" | "jpeg"
    /** instead, the picture that screenshot_on_failure kept */
    last_failure?: boolean
    /** your default session if left out */
    session_id?: string
  }) => {
    image_base64: string
    mime_type: string
    /** the page is larger than 4096 by 8192 pixels */
    truncated?: boolean
  }
  /** Turn the mouse wheel over the page or an element, or bring an element into view. */
  "browser.Scroll": (input?: {
    /** pixels to the right */
    delta_x?: number
    /** pixels down; negative for up */
    delta_y?: number
    /** from the snapshot, such as e12 */
    ref?: string
    /** CSS, instead of ref */
    selector?: string
    /** if the element cannot be used, keep a picture for Screenshot's last_failure */
    screenshot_on_failure?: boolean
    /** false leaves out the tree */
    snapshot?: boolean | null
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
  }) => {
    success: boolean
    url: string
    title: string
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
    /** the tabs that the page opened, for SwitchTab */
    new_tabs?: string[]
    /** of Select: the values of the chosen options */
    selected?: string[]
    scroll_x?: number | null
    scroll_y?: number | null
  }
  /** Choose options of a <select>. */
  "browser.Select": (input?: {
    /** an option's value or label */
    value?: string | null
    /** instead of value, where several can be chosen */
    values?: string[] | null
    /** from the snapshot, such as e12 */
    ref?: string
    /** CSS, instead of ref */
    selector?: string
    /** if the element cannot be used, keep a picture for Screenshot's last_failure */
    screenshot_on_failure?: boolean
    /** false leaves out the tree */
    snapshot?: boolean | null
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
  }) => {
    success: boolean
    url: string
    title: string
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
    /** the tabs that the page opened, for SwitchTab */
    new_tabs?: string[]
    /** of Select: the values of the chosen options */
    selected?: string[]
    scroll_x?: number | null
    scroll_y?: number | null
  }
  /** Choose the profile of the caller's new sessions that name none. */
  "browser.SetActiveProfile": (input?: {
    /** left out for none */
    profile_id?: string
  }) => {
    /** left out for none */
    profile_id?: string
  }
  /** Allow or deny the session's pages the camera, location and the like. */
  "browser.SetPermissions": (input?: {
    camera?: "allow" | "deny"
    microphone?: "allow" | "deny"
    location?: "allow" | "deny"
    clipboard?: "allow" | "deny"
    notifications?: "allow" | "deny"
    /** first deny everything */
    reset_to_default?: boolean
    /** your default session if left out */
    session_id?: string
  }) => {
    camera?: "allow" | "deny"
    microphone?: "allow" | "deny"
    location?: "allow" | "deny"
    clipboard?: "allow" | "deny"
    notifications?: "allow" | "deny"
  }
  /** Make a tab the active one. */
  "browser.SwitchTab": (input?: {
    /** from ListTabs; the active tab if left out */
    tab_id?: string
    /** your default session if left out */
    session_id?: string
  }) => {
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
  }
  /** Type text into a field. */
  "browser.Type": (input: {
    /** replaces the field's text; may be {{vault:scope/key}} */
    text: string
    /** from the snapshot, such as e12 */
    ref?: string
    /** CSS, instead of ref */
    selector?: string
    /** if the element cannot be used, keep a picture for Screenshot's last_failure */
    screenshot_on_failure?: boolean
    /** false leaves out the tree */
    snapshot?: boolean | null
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
    /** keep what the field holds */
    append?: boolean
    /** press Enter afterwards */
    submit?: boolean
  }) => {
    success: boolean
    url: string
    title: string
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
    /** the tabs that the page opened, for SwitchTab */
    new_tabs?: string[]
    /** of Select: the values of the chosen options */
    selected?: string[]
    scroll_x?: number | null
    scroll_y?: number | null
  }
  /** Put a file into a file input, or the chooser that an element opens. */
  "browser.UploadFile": (input: {
    /** such as report.csv; its extension gives its type */
    file_name: string
    content_base64: string
    /** from the snapshot, such as e12 */
    ref?: string
    /** CSS, instead of ref */
    selector?: string
    /** if the element cannot be used, keep a picture for Screenshot's last_failure */
    screenshot_on_failure?: boolean
    /** false leaves out the tree */
    snapshot?: boolean | null
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
  }) => {
    success: boolean
    url: string
    title: string
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
    /** the tabs that the page opened, for SwitchTab */
    new_tabs?: string[]
    /** of Select: the values of the chosen options */
    selected?: string[]
    scroll_x?: number | null
    scroll_y?: number | null
  }
  /** Wait until a text or an element is shown, or gone. */
  "browser.WaitFor": (input?: {
    /** instead of an element */
    text?: string
    /** wait until it is no longer shown */
    gone?: boolean
    /** from the snapshot, such as e12 */
    ref?: string
    /** CSS, instead of ref */
    selector?: string
    /** if the element cannot be used, keep a picture for Screenshot's last_failure */
    screenshot_on_failure?: boolean
    /** false leaves out the tree */
    snapshot?: boolean | null
    /** your default session if left out */
    session_id?: string
    /** at most the budget's, which is the default */
    timeout_ms?: number
  }) => {
    success: boolean
    url: string
    title: string
    /** a line for each element; [e12] is its ref */
    accessibility_tree?: string
    /** the fields that were cut at the budget */
    truncated?: string[]
    /** pass to Observe as offset for the rest of the tree */
    next_offset?: number
    /** the page waits for HandleDialog */
    dialog?: {
      /** alert, confirm or prompt */
      type: string
      message: string
      default_prompt?: string
    } | null
    /** what else happened, or why there is no tree */
    notice?: string
    /** the tabs that the page opened, for SwitchTab */
    new_tabs?: string[]
    /** of Select: the values of the chosen options */
    selected?: string[]
    scroll_x?: number | null
    scroll_y?: number | null
  }
  /** End a canvas. It can still be seen, but takes no more changes or input. */
  "canvas.CloseCanvas": (input: {
    /** as canvas.CreateCanvas returned it */
    canvas_id: string
  }) => { canvas_id: string; state_version: number; closed: boolean }
  /** Make a live page of text, tables, charts and forms, and return the frame_url at which a person sees it. */
  "canvas.CreateCanvas": (input: {
    /** an object. Without a bundle it is {components: [{id, type, props}]}, with these types and props: text {value, tone}, markdown {value}, list {items, ordered}, table {columns, rows}, chart {title, series: [{label, value}]}, form {title, submitLabel, buttons, fields: [{id, label, type: text|email|number|select|checkbox, required, default, options}]} */
    state: any
    title?: string
    /** your own page, instead of the components */
    bundle?: {
      /** the page, in which yaogate.onState(fn) and yaogate.send(id, values) work */
      html: string
      /** files that the page names by relative URLs */
      assets?: Array<{
        /** such as app.js or img/logo.png; its extension gives the type */
        path: string
        text?: string
        /** instead of text */
        content_base64?: string
      }> | null
    } | null
    /** a label to list it by; in a run, the run's session by default */
    session_id?: string
    /** how long frame_url works: a day by default, a week at most */
    frame_ttl_seconds?: number
  }) => {
    canvas_id: string
    state_version: number
    closed: boolean
    /** shows the canvas, and takes input, from anyone who has it */
    frame_url: string
    frame_expires_unix_ms: number
  }
  /** Return a canvas with its state and a fresh frame_url. */
  "canvas.GetCanvas": (input: {
    /** as canvas.CreateCanvas returned it */
    canvas_id: string
    /** how long frame_url works: a day by default, a week at most */
    frame_ttl_seconds?: number
  }) => {
    canvas_id: string
    title?: string
    /** who created it */
    subject: string
    session_id?: string
    state_version: number
    closed: boolean
    has_bundle: boolean
    created_unix_ms: number
    updated_unix_ms: number
    /** shows the canvas, and takes input, from anyone who has it */
    frame_url: string
    frame_expires_unix_ms: number
    /** not in lists */
    state?: any
  }
  /** List the canvases of the caller's subject and of those below it. */
  "canvas.ListCanvases": (input?: {
    /** only canvases of this session */
    session_id?: string
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** newest first */
    canvases: Array<{
      canvas_id: string
      title?: string
      /** who created it */
      subject: string
      session_id?: string
      state_version: number
      closed: boolean
      has_bundle: boolean
      created_unix_ms: number
      updated_unix_ms: number
      /** shows the canvas, and takes input, from anyone who has it */
      frame_url: string
      frame_expires_unix_ms: number
      /** not in lists */
      state?: any
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Stream each version as {canvas_id, state_version, state, closed}, with no gap and no repeat, until the canvas is closed. */
  "canvas.SubscribeCanvasUpdates": (input: {
    /** as canvas.CreateCanvas returned it */
    canvas_id: string
    /** the last version that you have; without it, the current one comes first */
    after_state_version?: number | null
  }) => { canvas_id: string; state_version: number; closed: boolean }
  /** Replace or patch a canvas's state. Those who have it open see the change at once. */
  "canvas.UpdateCanvas": (input: {
    /** as canvas.CreateCanvas returned it */
    canvas_id: string
    /** the whole new state */
    state?: any
    /** a list of RFC 6902 operations, instead of state */
    patch?: any
    /** fail with Aborted unless this is the current version */
    expected_state_version?: number | null
  }) => { canvas_id: string; state_version: number; closed: boolean }
  /** Take a canvas's next form submission or button press, waiting for one if need be. */
  "canvas.WaitForEvent": (input: {
    /** as canvas.CreateCanvas returned it */
    canvas_id: string
    /** return the event after this one, even if a call has taken it already */
    after_seq?: number | null
    /** 10 minutes by default, an hour at most */
    timeout_ms?: number
  }) => {
    seq: number
    /** submit or press */
    kind: string
    /** the form's id, or what a bundle passed to yaogate.send */
    component_id: string
    /** which of the form's buttons was pressed */
    button?: string
    /** what was submitted, by field */
    values?: any
    /** of the canvas when the event arrived */
    state_version: number
    created_unix_ms: number
  }
  /** Ask the call's MCP client for samples, its user's input or its roots, and wait. */
  "client.Ask": (input: {
    /** by names of your choice, which the results have too */
    requests: Record<string, {
      /** sampling/createMessage, elicitation/create or roots/list */
      method: string
      params?: any
    }>
  }) => Record<string, any>
  /** Tell whether the call's MCP client has sampling, elicitation and roots. */
  "client.Capabilities": () => Record<string, any>
  /** Send a log message to the call's MCP client, if it wants that level. */
  "client.Log": (input: {
    level: "debug" | "info" | "notice" | "warning" | "error" | "critical" | "alert" | "emergency"
    data: any
    logger?: string
  }) => null
  /** Report progress to the call's MCP client, if it asked for that. */
  "client.Progress": (input: { progress: number; total?: number; message?: string }) => null
  /** Tell the MCP clients that subscribed to a resource that it has changed. */
  "client.ResourceUpdated": (input: { server: string; uri: string }) => null
  /** Run JavaScript or TypeScript that calls the tools found with code.Search. The source is the body of an async function: use `await`, and `return` the answer. `Process(name, input)` calls a tool and gives its value; `Process.async(name, input)` gives a promise, for Promise.all. The value is the tool's structured content, else its text (parsed, if that is a JSON object or array), else its list of content blocks. A tool that fails throws. Chain calls and filter in one run: only what you return (up to 64 KiB) or console.log comes back. There is no import and no Node API, nothing is kept between runs, and a run has 2 minutes. A call may wait for a person's approval. Calls made before a failure are not undone. Example: `const { orders } = Process('mcp.shop.list_orders', { status: 'open' }); return orders.map(o => o.id)` */
  "code.Run": (input: {
    /** the body of an async function, in JavaScript or TypeScript */
    source: string
  }) => {
    result: any
    logs: string[]
    /** set if the result was too large, and is only the start of its JSON */
    cut?: string
  }
  /** Find the tools that you can call from code.Run. There are many more than are listed, so search before you say that something cannot be done. Give a few keywords for one task, such as "create issue". Returns the best matches, each with its exact name and TypeScript signature. With no query, it also shows which groups of tools there are. */
  "code.Search": (input?: {
    /** keywords, or a tool's name */
    query?: string
    /** how many matches to return: 8 by default, at most 50 */
    limit?: number
    /** how many to skip */
    offset?: number
  }) => {
    matches: Array<{ name: string; description?: string; signature: string }>
    total: number
    /** the number of tools under each prefix, if there is no query or no match */
    groups?: Record<string, number>
    note?: string
  }
  /** Hash text, as hex. */
  "crypto.Hash": (algo: "MD5" | "SHA1" | "SHA224" | "SHA256" | "SHA384" | "SHA3_224" | "SHA3_256" | "SHA3_384" | "SHA3_512" | "SHA512" | "SHA512_224" | "SHA512_256", text: string) => string
  /** Sign text with a key. */
  "crypto.Hmac": (algo: "MD5" | "SHA1" | "SHA224" | "SHA256" | "SHA384" | "SHA3_224" | "SHA3_256" | "SHA3_384" | "SHA3_512" | "SHA512" | "SHA512_224" | "SHA512_256", text: string, key: string, output?: "hex" | "base64" | null) => string
  /** Sign a value with a key, either of which may be hex or base64. */
  "crypto.HmacWith": (options: {
    /** SHA256 by default */
    algo?: "MD5" | "SHA1" | "SHA224" | "SHA256" | "SHA384" | "SHA3_224" | "SHA3_256" | "SHA3_384" | "SHA3_512" | "SHA512" | "SHA512_224" | "SHA512_256"
    /** how the key is written; plain text by default */
    key?: "hex" | "base64"
    /** how the value is written; plain text by default */
    value?: "hex" | "base64"
    /** hex by default */
    output?: "hex" | "base64"
  }, value: string, key: string) => string
  /** Check a signature against a key in the vault, in constant time. */
  "crypto.VerifyHmac": (input: {
    /** the key's name in the vault, such as global/webhook */
    secret: string
    /** the text that was signed */
    data?: string
    /** the bytes that were signed, instead of data */
    data_base64?: string
    /** in hex or base64, and perhaps after a label such as sha256= */
    signature: string
    /** one of crypto.Hash's, in any letter case; SHA256 by default */
    algo?: string
  }) => {
    /** false also for a signature that is malformed */
    valid: boolean
  }
  /** Decode base64 into text. */
  "encoding.base64.Decode": (text: string) => string
  /** Encode text as base64. */
  "encoding.base64.Encode": (text: string) => string
  /** Decode hex into text. */
  "encoding.hex.Decode": (text: string) => string
  /** Encode text as hex. */
  "encoding.hex.Encode": (text: string) => string
  /** Read JSON text. */
  "encoding.json.Decode": (text: string) => any
  /** Write a value as JSON text. */
  "encoding.json.Encode": (value: any) => string
  /** Read JSON text, repairing it if it is broken. */
  "encoding.json.Parse": (text: string) => any
  /** Read one YAML document. */
  "encoding.yaml.Decode": (text: string) => any
  /** Write a value as YAML. */
  "encoding.yaml.Encode": (value: any) => string
  /** Add text to a file, and count the bytes. */
  "fs.app.AppendFile": (path: string, data: string, perm?: number | null) => number
  /** Add bytes to a file, and count them. */
  "fs.app.AppendFileBuffer": (path: string, data: Uint8Array | string, perm?: number | null) => number
  /** Give the last name of a path. */
  "fs.app.BaseName": (path: string) => string
  /** Copy a file or a whole folder. */
  "fs.app.Copy": (from: string, to: string) => null
  /** Tell whether anything is at a path. */
  "fs.app.Exists": (path: string) => boolean
  /** Give a path's extension, without the dot. */
  "fs.app.ExtName": (path: string) => string
  /** List the paths that match a pattern, sorted. */
  "fs.app.Glob": (pattern: string) => string[]
  /** Tell whether a path is a folder. */
  "fs.app.IsDir": (path: string) => boolean
  /** Tell whether a path is a regular file. */
  "fs.app.IsFile": (path: string) => boolean
  /** Make a new folder in one that exists. */
  "fs.app.Mkdir": (path: string, perm?: number | null) => null
  /** Make a folder and those above it, unless they exist. */
  "fs.app.MkdirAll": (path: string, perm?: number | null) => null
  /** Move or rename a file or a folder. */
  "fs.app.Move": (from: string, to: string) => null
  /** List a folder, as sorted paths from the root. */
  "fs.app.ReadDir": (path: string, recursive?: boolean | null) => string[]
  /** Read a file as UTF-8 text. */
  "fs.app.ReadFile": (path: string) => string
  /** Read a file as bytes. */
  "fs.app.ReadFileBuffer": (path: string) => Uint8Array
  /** Remove a file or an empty folder, if it is there. */
  "fs.app.Remove": (path: string) => null
  /** Remove a file or a whole folder, if it is there. */
  "fs.app.RemoveAll": (path: string) => null
  /** Give a file's size in bytes. */
  "fs.app.Size": (path: string) => number
  /** Replace or make a text file, and count the bytes. */
  "fs.app.WriteFile": (path: string, data: string, perm?: number | null) => number
  /** Replace or make a file from bytes, and count them. */
  "fs.app.WriteFileBuffer": (path: string, data: Uint8Array | string, perm?: number | null) => number
  /** Add text to a file, and count the bytes. */
  "fs.data.AppendFile": (path: string, data: string, perm?: number | null) => number
  /** Add bytes to a file, and count them. */
  "fs.data.AppendFileBuffer": (path: string, data: Uint8Array | string, perm?: number | null) => number
  /** Give the last name of a path. */
  "fs.data.BaseName": (path: string) => string
  /** Copy a file or a whole folder. */
  "fs.data.Copy": (from: string, to: string) => null
  /** Tell whether anything is at a path. */
  "fs.data.Exists": (path: string) => boolean
  /** Give a path's extension, without the dot. */
  "fs.data.ExtName": (path: string) => string
  /** List the paths that match a pattern, sorted. */
  "fs.data.Glob": (pattern: string) => string[]
  /** Tell whether a path is a folder. */
  "fs.data.IsDir": (path: string) => boolean
  /** Tell whether a path is a regular file. */
  "fs.data.IsFile": (path: string) => boolean
  /** Make a new folder in one that exists. */
  "fs.data.Mkdir": (path: string, perm?: number | null) => null
  /** Make a folder and those above it, unless they exist. */
  "fs.data.MkdirAll": (path: string, perm?: number | null) => null
  /** Move or rename a file or a folder. */
  "fs.data.Move": (from: string, to: string) => null
  /** List a folder, as sorted paths from the root. */
  "fs.data.ReadDir": (path: string, recursive?: boolean | null) => string[]
  /** Read a file as UTF-8 text. */
  "fs.data.ReadFile": (path: string) => string
  /** Read a file as bytes. */
  "fs.data.ReadFileBuffer": (path: string) => Uint8Array
  /** Remove a file or an empty folder, if it is there. */
  "fs.data.Remove": (path: string) => null
  /** Remove a file or a whole folder, if it is there. */
  "fs.data.RemoveAll": (path: string) => null
  /** Give a file's size in bytes. */
  "fs.data.Size": (path: string) => number
  /** Replace or make a text file, and count the bytes. */
  "fs.data.WriteFile": (path: string, data: string, perm?: number | null) => number
  /** Replace or make a file from bytes, and count them. */
  "fs.data.WriteFileBuffer": (path: string, data: Uint8Array | string, perm?: number | null) => number
  /** Give the last name of a path. */
  "fs.seed.BaseName": (path: string) => string
  /** Tell whether anything is at a path. */
  "fs.seed.Exists": (path: string) => boolean
  /** Give a path's extension, without the dot. */
  "fs.seed.ExtName": (path: string) => string
  /** List the paths that match a pattern, sorted. */
  "fs.seed.Glob": (pattern: string) => string[]
  /** Tell whether a path is a folder. */
  "fs.seed.IsDir": (path: string) => boolean
  /** Tell whether a path is a regular file. */
  "fs.seed.IsFile": (path: string) => boolean
  /** List a folder, as sorted paths from the root. */
  "fs.seed.ReadDir": (path: string, recursive?: boolean | null) => string[]
  /** Read a file as UTF-8 text. */
  "fs.seed.ReadFile": (path: string) => string
  /** Read a file as bytes. */
  "fs.seed.ReadFileBuffer": (path: string) => Uint8Array
  /** Give a file's size in bytes. */
  "fs.seed.Size": (path: string) => number
  /** Add text to a file, and count the bytes. */
  "fs.system.AppendFile": (path: string, data: string, perm?: number | null) => number
  /** Add bytes to a file, and count them. */
  "fs.system.AppendFileBuffer": (path: string, data: Uint8Array | string, perm?: number | null) => number
  /** Give the last name of a path. */
  "fs.system.BaseName": (path: string) => string
  /** Copy a file or a whole folder. */
  "fs.system.Copy": (from: string, to: string) => null
  /** Tell whether anything is at a path. */
  "fs.system.Exists": (path: string) => boolean
  /** Give a path's extension, without the dot. */
  "fs.system.ExtName": (path: string) => string
  /** List the paths that match a pattern, sorted. */
  "fs.system.Glob": (pattern: string) => string[]
  /** Tell whether a path is a folder. */
  "fs.system.IsDir": (path: string) => boolean
  /** Tell whether a path is a regular file. */
  "fs.system.IsFile": (path: string) => boolean
  /** Make a new folder in one that exists. */
  "fs.system.Mkdir": (path: string, perm?: number | null) => null
  /** Make a folder and those above it, unless they exist. */
  "fs.system.MkdirAll": (path: string, perm?: number | null) => null
  /** Move or rename a file or a folder. */
  "fs.system.Move": (from: string, to: string) => null
  /** List a folder, as sorted paths from the root. */
  "fs.system.ReadDir": (path: string, recursive?: boolean | null) => string[]
  /** Read a file as UTF-8 text. */
  "fs.system.ReadFile": (path: string) => string
  /** Read a file as bytes. */
  "fs.system.ReadFileBuffer": (path: string) => Uint8Array
  /** Remove a file or an empty folder, if it is there. */
  "fs.system.Remove": (path: string) => null
  /** Remove a file or a whole folder, if it is there. */
  "fs.system.RemoveAll": (path: string) => null
  /** Give a file's size in bytes. */
  "fs.system.Size": (path: string) => number
  /** Replace or make a text file, and count the bytes. */
  "fs.system.WriteFile": (path: string, data: string, perm?: number | null) => number
  /** Replace or make a file from bytes, and count them. */
  "fs.system.WriteFileBuffer": (path: string, data: Uint8Array | string, perm?: number | null) => number
  /** Stop a run with its model request and its tools, and return it once it has ended. */
  "gateway.AbortRun": (input: {
    run_id: string
    /** goes into the run's error */
    reason?: string
  }) => {
    run_id: string
    session_id: string
    agent_id: string
    /** who started it */
    subject: string
    state: "queued" | "running" | "waiting_approval" | "succeeded" | "failed" | "cancelled"
    created_at_unix_ms: number
    /** when its turn came */
    started_at_unix_ms?: number
    finished_at_unix_ms?: number
    outputs: string[]
    next?: any
    usage: {
      prompt_tokens: number
      completion_tokens: number
      total_tokens: number
      usd?: number
      /** the provider did not report all of it, as after an abort, so it is a high guess */
      estimated?: boolean
    }
    turns: number
    tool_calls: number
    error?: {
      /** the HTTP status, such as 404 */
      code: number
      /** the gRPC code, such as NotFound */
      name: string
      message: string
    } | null
  }
  /** Add an event of your own to a session's journal. No model sees it. */
  "gateway.AppendEvent": (input: {
    /** the session, by its id */
    session_id?: string
    /** or by the key that the caller's subject gave it */
    session_key?: string
    /** a word of your choice, such as note */
    kind: string
    /** any JSON, at most 256 KiB */
    payload: any
    /** a repeat of this id in the session is ignored */
    event_id?: string
  }) => {
    event_id: string
    seq: number
    hash: string
    /** the event was there already */
    duplicate: boolean
  }
  /** Choose the agent that answers a principal: everywhere, in one channel or in one session. */
  "gateway.BindAgentForContext": (input: {
    /** a subject; by default the caller's, and another only for admin */
    principal?: string
    channel?: string
    session_id?: string
    agent_id: string
  }) => {
    binding_id: string
    /** a subject; by default the caller's, and another only for admin */
    principal?: string
    channel?: string
    session_id?: string
    agent_id: string
  }
  /** Archive a session: abort its open runs, keep its journal readable, and free its key. */
  "gateway.CleanupSession": (input?: {
    /** the session, by its id */
    session_id?: string
    /** or by the key that the caller's subject gave it */
    session_key?: string
  }) => {
    session_id: string
    session_key: string
    subject: string
    created_at_unix_ms: number
    updated_at_unix_ms: number
    archived_at_unix_ms?: number
    /** how many events its journal has */
    last_seq: number
    aborted_runs: number
  }
  /** Create an agent that belongs to the caller. It calls only what both this token and its own caller may. */
  "gateway.CreateAgent": (input: {
    agent_id: string
    /** for people; by default the id */
    name?: string
    /** a model connector's id; else the default one */
    connector?: string
    /** the system prompt, in which nothing is expanded */
    prompt?: string
    /** patterns of the processes to offer the model, such as mcp.github.get_* */
    tools?: string[] | null
  }) => {
    agent_id: string
    /** for people; by default the id */
    name?: string
    /** a model connector's id; else the default one */
    connector?: string
    /** the system prompt, in which nothing is expanded */
    prompt?: string
    /** patterns of the processes to offer the model, such as mcp.github.get_* */
    tools?: string[]
    /** assistant or created */
    kind: string
    description?: string
    /** who created it */
    subject?: string
    /** its creator's, which cap it */
    scopes?: string[]
    created_at_unix_ms?: number
  }
  /** Delete a created agent, with the bindings to it. Its sessions stay. */
  "gateway.DeleteAgent": (input: { agent_id: string }) => {
    deleted: boolean
    /** the default counts as one */
    removed_bindings: number
  }
  /** Describe an assistant, or an agent that the caller created. */
  "gateway.GetAgent": (input: { agent_id: string }) => {
    agent_id: string
    /** for people; by default the id */
    name?: string
    /** a model connector's id; else the default one */
    connector?: string
    /** the system prompt, in which nothing is expanded */
    prompt?: string
    /** patterns of the processes to offer the model, such as mcp.github.get_* */
    tools?: string[]
    /** assistant or created */
    kind: string
    description?: string
    /** who created it */
    subject?: string
    /** its creator's, which cap it */
    scopes?: string[]
    created_at_unix_ms?: number
  }
  /** Count the open runs that the caller may see, by state. */
  "gateway.GetHealth": () => {
    /** ok, or stopping */
    status: string
    queued_runs: number
    running_runs: number
    waiting_approval_runs: number
    oldest_open_run_unix_ms?: number
  }
  /** Report a run's state and timings, and its outputs, usage and error once it has ended. */
  "gateway.GetRun": (input: { run_id: string }) => {
    run_id: string
    session_id: string
    agent_id: string
    /** who started it */
    subject: string
    state: "queued" | "running" | "waiting_approval" | "succeeded" | "failed" | "cancelled"
    created_at_unix_ms: number
    /** when its turn came */
    started_at_unix_ms?: number
    finished_at_unix_ms?: number
    outputs: string[]
    next?: any
    usage: {
      prompt_tokens: number
      completion_tokens: number
      total_tokens: number
      usd?: number
      /** the provider did not report all of it, as after an abort, so it is a high guess */
      estimated?: boolean
    }
    turns: number
    tool_calls: number
    error?: {
      /** the HTTP status, such as 404 */
      code: number
      /** the gRPC code, such as NotFound */
      name: string
      message: string
    } | null
  }
  /** List the caller's bindings, or for admin everyone's. */
  "gateway.ListAgentBindings": (input?: {
    /** a subject; by default the caller's, and another only for admin */
    principal?: string
    channel?: string
    session_id?: string
    agent_id?: string
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** newest first */
    bindings: Array<{
      binding_id: string
      /** a subject; by default the caller's, and another only for admin */
      principal?: string
      channel?: string
      session_id?: string
      agent_id: string
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** List the assistants that the caller may run, and the agents of its subject and of those below it. */
  "gateway.ListAgents": (input?: {
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** by id, without their prompts */
    agents: Array<{
      agent_id: string
      /** for people; by default the id */
      name?: string
      /** a model connector's id; else the default one */
      connector?: string
      /** the system prompt, in which nothing is expanded */
      prompt?: string
      /** patterns of the processes to offer the model, such as mcp.github.get_* */
      tools?: string[]
      /** assistant or created */
      kind: string
      description?: string
      /** who created it */
      subject?: string
      /** its creator's, which cap it */
      scopes?: string[]
      created_at_unix_ms?: number
    }>
    default_agent_id?: string
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** List the events of a session's journal. */
  "gateway.ListEvents": (input?: {
    /** the session, by its id */
    session_id?: string
    /** or by the key that the caller's subject gave it */
    session_key?: string
    /** only this run's events */
    run_id?: string
    /** only events of this kind */
    kind?: string
    /** only events with a higher seq */
    after_seq?: number
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** oldest first */
    events: Array<{
      event_id: string
      session_id: string
      run_id?: string
      /** its place in the session, from 1 */
      seq: number
      /** agent, gateway, or caller for one from gateway.AppendEvent */
      source: string
      kind: string
      payload: any
      hash: string
      created_at_unix_ms: number
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** List the runs in the sessions of the caller's subject and of those below it. */
  "gateway.ListRuns": (input?: {
    /** the session, by its id */
    session_id?: string
    /** or by the key that the caller's subject gave it */
    session_key?: string
    /** only this agent's runs */
    agent_id?: string
    /** only runs in this state */
    state?: "queued" | "running" | "waiting_approval" | "succeeded" | "failed" | "cancelled"
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** newest first, without their outputs */
    runs: Array<{
      run_id: string
      session_id: string
      agent_id: string
      /** who started it */
      subject: string
      state: "queued" | "running" | "waiting_approval" | "succeeded" | "failed" | "cancelled"
      created_at_unix_ms: number
      /** when its turn came */
      started_at_unix_ms?: number
      finished_at_unix_ms?: number
      outputs: string[]
      next?: any
      usage: {
        prompt_tokens: number
        completion_tokens: number
        total_tokens: number
        usd?: number
        /** the provider did not report all of it, as after an abort, so it is a high guess */
        estimated?: boolean
      }
      turns: number
      tool_calls: number
      error?: {
        /** the HTTP status, such as 404 */
        code: number
        /** the gRPC code, such as NotFound */
        name: string
        message: string
      } | null
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** List or search the sessions of the caller's subject and of those below it. */
  "gateway.ListSessions": (input?: {
    /** text in the key or in a message */
    query?: string
    include_archived?: boolean
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** newest first */
    sessions: Array<{
      session_id: string
      session_key: string
      subject: string
      created_at_unix_ms: number
      updated_at_unix_ms: number
      archived_at_unix_ms?: number
      /** how many events its journal has */
      last_seq: number
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Say which agent would answer, and why: the most specific binding, the channel's agent or the default. */
  "gateway.ResolveAgentForContext": (input?: {
    /** a subject; by default the caller's, and another only for admin */
    principal?: string
    channel?: string
    session_id?: string
  }) => {
    agent_id: string
    /** session_binding, channel_binding, principal_binding, channel, default or only_assistant */
    source: string
    binding_id?: string
  }
  /** Return the caller's session of a key, and create it if there is none. */
  "gateway.ResolveSession": (input: {
    /** any name; each subject has its own */
    session_key: string
    /** fail with NotFound rather than create it */
    require_existing?: boolean
    /** archive the key's session and start an empty one */
    reset_session?: boolean
  }) => {
    session_id: string
    session_key: string
    subject: string
    created_at_unix_ms: number
    updated_at_unix_ms: number
    archived_at_unix_ms?: number
    /** how many events its journal has */
    last_seq: number
    created: boolean
    reset_applied: boolean
  }
  /** Have an agent answer a message from a channel, under that channel's rules. A repeated message_id gets the first one's run. */
  "gateway.RouteMessage": (input: {
    /** where it comes from, such as slack */
    channel: string
    conversation_id: string
    sender: string
    /** unique within the conversation */
    message_id: string
    /** it needs no mention */
    is_direct_message?: boolean
    /** at most 256 KiB */
    text: string
    /** return after this long even if the run has not ended; 0 only queues it */
    wait_seconds?: number | null
  }) => {
    accepted: boolean
    /** routed, unknown_channel, sender_not_allowed, mention_required or queue_full */
    decision_reason: string
    session_id?: string
    run_id?: string
    agent_id?: string
    /** the run's */
    state?: "queued" | "running" | "waiting_approval" | "succeeded" | "failed" | "cancelled"
    /** the agent's replies, once the run has succeeded */
    outputs: string[]
  }
  /** Run an agent in a session, stream the run's events, and return the run. It goes on if the caller leaves, and after a restart. */
  "gateway.RunStream": (input?: {
    /** the session, by its id */
    session_id?: string
    /** or by the key that the caller's subject gave it */
    session_key?: string
    /** by default the agent that is bound to the caller or the session, or else the default one */
    agent_id?: string
    /** one user message, instead of messages */
    text?: string
    /** OpenAI chat messages, which follow the session's history */
    messages?: any[] | null
    /** as for agent.Call, but for chat_id */
    options?: any
  }) => {
    run_id: string
    session_id: string
    agent_id: string
    /** who started it */
    subject: string
    state: "queued" | "running" | "waiting_approval" | "succeeded" | "failed" | "cancelled"
    created_at_unix_ms: number
    /** when its turn came */
    started_at_unix_ms?: number
    finished_at_unix_ms?: number
    outputs: string[]
    next?: any
    usage: {
      prompt_tokens: number
      completion_tokens: number
      total_tokens: number
      usd?: number
      /** the provider did not report all of it, as after an abort, so it is a high guess */
      estimated?: boolean
    }
    turns: number
    tool_calls: number
    error?: {
      /** the HTTP status, such as 404 */
      code: number
      /** the gRPC code, such as NotFound */
      name: string
      message: string
    } | null
  }
  /** Give an open run a further user message, which the model sees at its next step. */
  "gateway.SendInput": (input: {
    run_id: string
    /** a further user message, at most 256 KiB */
    text: string
  }) => {
    /** of the event that holds it */
    seq: number
  }
  /** Choose the agent that answers where nothing else names one, or none with "". It needs admin. */
  "gateway.SetDefaultAgent": (input: { agent_id: string }) => { agent_id: string }
  /** Remove the binding of exactly this principal, channel and session. */
  "gateway.UnbindAgentForContext": (input?: {
    /** a subject; by default the caller's, and another only for admin */
    principal?: string
    channel?: string
    session_id?: string
  }) => { removed: boolean }
  /** Check a session's hash chain, and name the first event at which it breaks. */
  "gateway.VerifyJournal": (input?: {
    /** the session, by its id */
    session_id?: string
    /** or by the key that the caller's subject gave it */
    session_key?: string
  }) => {
    ok: boolean
    /** how many, from the first, are intact */
    events: number
    /** of the last intact event */
    hash: string
    first_broken?: {
      seq: number
      /** absent if the event is missing */
      event_id?: string
      reason: string
    } | null
  }
  /** Replay a run's events, follow it, and return it once it has ended. */
  "gateway.WatchRun": (input: {
    run_id: string
    /** only events with a higher seq */
    after_seq?: number
  }) => {
    run_id: string
    session_id: string
    agent_id: string
    /** who started it */
    subject: string
    state: "queued" | "running" | "waiting_approval" | "succeeded" | "failed" | "cancelled"
    created_at_unix_ms: number
    /** when its turn came */
    started_at_unix_ms?: number
    finished_at_unix_ms?: number
    outputs: string[]
    next?: any
    usage: {
      prompt_tokens: number
      completion_tokens: number
      total_tokens: number
      usd?: number
      /** the provider did not report all of it, as after an abort, so it is a high guess */
      estimated?: boolean
    }
    turns: number
    tool_calls: number
    error?: {
      /** the HTTP status, such as 404 */
      code: number
      /** the gRPC code, such as NotFound */
      name: string
      message: string
    } | null
  }
  /** Show something in the assistant's run that this call is part of, and return its id. */
  "hooks.Output": (input: {
    action: "send" | "open" | "append" | "replace" | "merge" | "set" | "end" | "message_id" | "block_id" | "end_block"
    /** of the message or the block */
    id?: string
    /** text or a Message; for merge and set, the data */
    message?: any
    path?: string
    block?: string
  }) => string
  /** Send a DELETE request, as JSON unless it has another Content-Type. */
  "http.Delete": (url: string, body?: any, query?: any, headers?: any) => {
    /** the HTTP status, or 0 if the request failed */
    status: number
    /** the same as status */
    code: number
    /** the body: parsed if it is application/json, otherwise base64, and null if empty */
    data: any
    /** lists of values by name */
    headers: Record<string, string[]>
    /** why the request failed, or the message in a JSON body */
    message: string
  }
  /** Send an HTTP request and return the response. */
  "http.Fetch": (input: {
    /** an http or https URL */
    url: string
    /** GET by default */
    method?: string
    /** values by name */
    headers?: Record<string, string>
    /** text to send */
    body?: string
    /** bytes to send instead of body */
    body_base64?: string
    /** what to do with a redirect: follow it (the default), return it, or fail */
    redirect?: "follow" | "manual" | "error"
  }) => {
    /** the HTTP status; 404 or 500 is a result, not an error */
    status: number
    /** the words after the status */
    status_text: string
    /** the URL that answered */
    url: string
    /** whether a redirect was followed */
    redirected: boolean
    /** values by lower-case name, repeated ones joined with commas */
    headers: Record<string, string>
    /** the Set-Cookie headers, which cannot be joined */
    set_cookie?: string[]
    /** the body, if it is UTF-8 text */
    body?: string
    /** the body otherwise */
    body_base64?: string
  }
  /** Send a GET request. */
  "http.Get": (url: string, query?: any, headers?: any) => {
    /** the HTTP status, or 0 if the request failed */
    status: number
    /** the same as status */
    code: number
    /** the body: parsed if it is application/json, otherwise base64, and null if empty */
    data: any
    /** lists of values by name */
    headers: Record<string, string[]>
    /** why the request failed, or the message in a JSON body */
    message: string
  }
  /** Send a PATCH request, as JSON unless it has another Content-Type. */
  "http.Patch": (url: string, body?: any, query?: any, headers?: any) => {
    /** the HTTP status, or 0 if the request failed */
    status: number
    /** the same as status */
    code: number
    /** the body: parsed if it is application/json, otherwise base64, and null if empty */
    data: any
    /** lists of values by name */
    headers: Record<string, string[]>
    /** why the request failed, or the message in a JSON body */
    message: string
  }
  /** Send a POST request, as JSON unless it has files or another Content-Type. */
  "http.Post": (url: string, body?: any, files?: Record<string, string> | null, query?: any, headers?: any) => {
    /** the HTTP status, or 0 if the request failed */
    status: number
    /** the same as status */
    code: number
    /** the body: parsed if it is application/json, otherwise base64, and null if empty */
    data: any
    /** lists of values by name */
    headers: Record<string, string[]>
    /** why the request failed, or the message in a JSON body */
    message: string
  }
  /** Send a PUT request, as JSON unless it has another Content-Type. */
  "http.Put": (url: string, body?: any, query?: any, headers?: any) => {
    /** the HTTP status, or 0 if the request failed */
    status: number
    /** the same as status */
    code: number
    /** the body: parsed if it is application/json, otherwise base64, and null if empty */
    data: any
    /** lists of values by name */
    headers: Record<string, string[]>
    /** why the request failed, or the message in a JSON body */
    message: string
  }
  /** Send a request with any method, as text unless it has another Content-Type. */
  "http.Send": (method: string, url: string, body?: any, query?: any, headers?: any) => {
    /** the HTTP status, or 0 if the request failed */
    status: number
    /** the same as status */
    code: number
    /** the body: parsed if it is application/json, otherwise base64, and null if empty */
    data: any
    /** lists of values by name */
    headers: Record<string, string[]>
    /** why the request failed, or the message in a JSON body */
    message: string
  }
  /** Send a request and take the response line by line. */
  "http.Stream": (method: string, url: string, handler?: string | null, body?: any, query?: any, headers?: any) => {
    /** the HTTP status, or 0 if the request failed */
    status: number
    /** the same as status */
    code: number
    /** the body: parsed if it is application/json, otherwise base64, and null if empty */
    data: any
    /** lists of values by name */
    headers: Record<string, string[]>
    /** why the request failed, or the message in a JSON body */
    message: string
  }
  /** Stop a job, and return it once it has ended. */
  "jobs.Cancel": (input: {
    /** as jobs.Start returned it */
    job_id: string
  }) => {
    job_id: string
    process: string
    /** who started it */
    subject: string
    state: "running" | "succeeded" | "failed" | "cancelled" | "interrupted"
    started_unix_ms: number
    finished_unix_ms?: number
    /** what the process returned; not in lists */
    result?: any
    error?: {
      /** the HTTP status, such as 404 */
      code: number
      /** the gRPC code, such as NotFound */
      name: string
      message: string
    } | null
  }
  /** Report a job's state, and its result or error once it has ended. */
  "jobs.Get": (input: {
    /** as jobs.Start returned it */
    job_id: string
  }) => {
    job_id: string
    process: string
    /** who started it */
    subject: string
    state: "running" | "succeeded" | "failed" | "cancelled" | "interrupted"
    started_unix_ms: number
    finished_unix_ms?: number
    /** what the process returned; not in lists */
    result?: any
    error?: {
      /** the HTTP status, such as 404 */
      code: number
      /** the gRPC code, such as NotFound */
      name: string
      message: string
    } | null
  }
  /** List the jobs of the caller's subject and of those below it. */
  "jobs.List": (input?: {
    /** only jobs in this state */
    state?: "running" | "succeeded" | "failed" | "cancelled" | "interrupted"
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** newest first */
    jobs: Array<{
      job_id: string
      process: string
      /** who started it */
      subject: string
      state: "running" | "succeeded" | "failed" | "cancelled" | "interrupted"
      started_unix_ms: number
      finished_unix_ms?: number
      /** what the process returned; not in lists */
      result?: any
      error?: {
        /** the HTTP status, such as 404 */
        code: number
        /** the gRPC code, such as NotFound */
        name: string
        message: string
      } | null
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Run a process in the background, with the caller's own rights, and keep its outcome. */
  "jobs.Start": (input: {
    /** name of the process to run */
    process: string
    /** its arguments: a list, or one object */
    args?: any
    /** shortens the deadline, which is the process's own or else an hour */
    timeout_seconds?: number
    /** false runs a streaming process for its whole result, with no chunks */
    stream?: boolean | null
  }) => {
    job_id: string
    process: string
    /** who started it */
    subject: string
    state: "running" | "succeeded" | "failed" | "cancelled" | "interrupted"
    started_unix_ms: number
    finished_unix_ms?: number
    /** what the process returned; not in lists */
    result?: any
    error?: {
      /** the HTTP status, such as 404 */
      code: number
      /** the gRPC code, such as NotFound */
      name: string
      message: string
    } | null
  }
  /** Stream a job's recent and further chunks as {seq, data}, and return the job once it has ended. */
  "jobs.Watch": (input: {
    /** as jobs.Start returned it */
    job_id: string
    /** only chunks with a higher seq */
    after_seq?: number
  }) => {
    job_id: string
    process: string
    /** who started it */
    subject: string
    state: "running" | "succeeded" | "failed" | "cancelled" | "interrupted"
    started_unix_ms: number
    finished_unix_ms?: number
    /** what the process returned; not in lists */
    result?: any
    error?: {
      /** the HTTP status, such as 404 */
      code: number
      /** the gRPC code, such as NotFound */
      name: string
      message: string
    } | null
  }
  /** Read JSON text. */
  "json.Decode": (text: string) => any
  /** Write a value as JSON text. */
  "json.Encode": (value: any) => string
  /** Read JSON text, repairing it if it is broken. */
  "json.Parse": (text: string) => any
  /** Check a value against a JSON Schema: null if it fits, else what is wrong. */
  "json.Validate": (value: any, schema: any) => string | null
  /** Ask a model as Yao does. A failure of the model is returned as {error: {message, type}}, not thrown. */
  "llm.ChatCompletions": (connector: string, messages: any, options?: any, callback?: string | null) => any
  /** Sum up the model usage and cost of the caller's subject and those under it, or everyone's for an admin. */
  "llm.Usage": (input?: {
    /** subject and connector by default; an empty list gives one total */
    group_by?: Array<"day" | "subject" | "token_id" | "connector" | "model"> | null
    /** only this subject and those under it */
    subject?: string
    token_id?: string
    connector?: string
    /** from the start of this day, in UTC */
    since_unix_ms?: number
    /** to the end of this day, in UTC */
    until_unix_ms?: number
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    usage: Array<{
      day?: string
      subject?: string
      token_id?: string
      connector?: string
      model?: string
      /** to providers, retries included */
      requests: number
      failed: number
      /** requests whose usage the provider did not report in full */
      estimated: number
      /** requests that are missing from cost_usd */
      unpriced: number
      /** those of the cache included */
      input_tokens: number
      cache_read_tokens: number
      cache_write_tokens: number
      output_tokens: number
      cost_usd: number
    }>
    /** those that the caller's token is under, nearest first */
    budgets: Array<{
      token_id: string
      limit: {
        /** model tokens, input and output together */
        tokens?: number
        /** dollars, at the connectors' prices */
        usd?: number
      }
      spent: {
        /** model tokens, input and output together */
        tokens?: number
        /** dollars, at the connectors' prices */
        usd?: number
      }
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Call an MCP tool and return its MCP result. */
  "mcp.CallTool": (input: {
    /** a server's id; by default all, with names such as github__search */
    server?: string
    name: string
    arguments?: any
  }) => Record<string, any>
  /** Fill in an MCP prompt. */
  "mcp.GetPrompt": (input: {
    /** a server's id; by default all, with names such as github__search */
    server?: string
    name: string
    arguments?: any
  }) => Record<string, any>
  /** List an MCP server's prompts. */
  "mcp.ListPrompts": (input?: {
    /** a server's id; by default all, with names such as github__search */
    server?: string
  }) => Record<string, any>
  /** List an MCP server's resources. */
  "mcp.ListResources": (input?: {
    /** a server's id; by default all, with names such as github__search */
    server?: string
  }) => Record<string, any>
  /** List an MCP server's tools. */
  "mcp.ListTools": (input?: {
    /** a server's id; by default all, with names such as github__search */
    server?: string
  }) => Record<string, any>
  /** Read an MCP resource. */
  "mcp.ReadResource": (input: {
    /** a server's id; by default all, with names such as github__search */
    server?: string
    uri: string
  }) => Record<string, any>
  /** Report the health and last error of the MCP servers that the caller may use. */
  "mcp.Status": (input?: {
    /** one server's id; all by default */
    server?: string
  }) => {
    servers: Array<{
      id: string
      file: string
      transport?: string
      /** how many the caller may call */
      tools: number
      /** starting, ready, down (and being tried again), disabled, or broken (its file did not load) */
      state: string
      since_unix_ms?: number
      /** the revision of MCP that is spoken with it */
      revision?: string
      /** the name and version that it reports */
      software?: string
      /** how often it has been connected again */
      restarts: number
      /** kept after it has recovered */
      last_error?: string
      last_error_at_unix_ms?: number
    }>
  }
  /** Start an isolated sandbox on the gateway's machine, with a narrow token, a private workspace and no network. */
  "sandbox.Create": (input?: {
    /** within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them */
    scopes?: string[] | null
    /** oneshot by default */
    lifecycle?: "oneshot" | "session" | "longrunning" | "persistent"
    /** longest time without a call, such as 30m; heartbeats do not count */
    idle_timeout?: string
    /** greatest age, such as 8h */
    max_lifetime?: string
    /** longest wait for the first beat; 18 heartbeat intervals by default */
    startup_timeout?: string
    limits?: {
      /** most memory, for all its processes together */
      memory_bytes?: number
      /** most processes at once */
      processes?: number
      /** greatest size of one file; only for sandbox.Create */
      file_bytes?: number
    }
    /** the most that it may have of the models */
    budget?: {
      /** model tokens, input and output together */
      tokens?: number
      /** dollars, at the connectors' prices */
      usd?: number
    } | null
    /** hosts that it may reach through the proxy, such as pypi.org or *.github.com:443 */
    egress?: string[] | null
    /** more variables for every command */
    env?: Record<string, string>
    /** folders or files of the gateway's machine to show inside; admin only */
    mounts?: Array<{
      /** absolute path on the gateway's machine; it has the same path inside */
      path: string
      read_only?: boolean
    }> | null
  }) => {
    sandbox_id: string
    scopes: string[]
    /** what holds it to its limits: cgroup or watchdog */
    enforced_by: string
    /** oneshot by default */
    lifecycle?: "oneshot" | "session" | "longrunning" | "persistent"
    /** longest time without a call, such as 30m; heartbeats do not count */
    idle_timeout?: string
    /** greatest age, such as 8h */
    max_lifetime?: string
    /** longest wait for the first beat; 18 heartbeat intervals by default */
    startup_timeout?: string
    limits?: {
      /** most memory, for all its processes together */
      memory_bytes?: number
      /** most processes at once */
      processes?: number
      /** greatest size of one file; only for sandbox.Create */
      file_bytes?: number
    }
  }
  /** Run a program in a sandbox, with no shell in between, and return its output and exit code. */
  "sandbox.Exec": (input: {
    sandbox_id: string
    /** program to run: a name on PATH, or a path. No shell reads it */
    command: string
    /** its arguments, passed exactly as given */
    args?: string[] | null
    /** variables to add to its environment */
    env?: Record<string, string>
    /** text for its standard input */
    stdin?: string
    /** working directory, absolute or relative to the workspace */
    cwd?: string
    /** 30 by default, or none if interactive */
    timeout_seconds?: number
    /** keep standard input open for sandbox.SendInput; the first chunk is {exec_id} */
    interactive?: boolean
    /** run it on a terminal of this size; implies interactive */
    tty?: { rows: number; cols: number } | null
    /** remove the sandbox when this call ends, however it ends */
    remove?: boolean
  }) => {
    /** standard output as text; empty when it was streamed */
    stdout: string
    /** standard error as text; empty when it was streamed */
    stderr: string
    /** the exact bytes, present only if they are not UTF-8 */
    stdout_base64?: string
    /** the exact bytes, present only if they are not UTF-8 */
    stderr_base64?: string
    /** 128+N if signal N ended the program */
    exit_code: number
    /** whether output was cut to fit the message limit */
    truncated: boolean
  }
  /** Report a sandbox's state, its last figures and its recent beats. */
  "sandbox.Get": (input: {
    sandbox_id: string
    /** whose sandbox, if several subjects beat under this id */
    subject?: string
  }) => {
    sandbox_id: string
    /** who it belongs to */
    subject: string
    state: "running" | "stopping" | "stopped" | "lost"
    /** why it is not running */
    reason?: string
    /** known only from its beats, with no token of its own */
    adopted: boolean
    /** made by sandbox.Create, and run by the gateway */
    local: boolean
    token_id?: string
    /** oneshot by default */
    lifecycle?: "oneshot" | "session" | "longrunning" | "persistent"
    /** longest time without a call, such as 30m; heartbeats do not count */
    idle_timeout?: string
    /** greatest age, such as 8h */
    max_lifetime?: string
    /** longest wait for the first beat; 18 heartbeat intervals by default */
    startup_timeout?: string
    limits?: {
      /** most memory, for all its processes together */
      memory_bytes?: number
      /** most processes at once */
      processes?: number
      /** greatest size of one file; only for sandbox.Create */
      file_bytes?: number
    }
    cpu_percent: number
    mem_bytes: number
    running_procs: number
    created_unix_ms: number
    last_beat_unix_ms?: number
    ended_unix_ms?: number
    /** the last 30 beats, oldest first; only from sandbox.Get */
    history?: Array<{
      at_unix_ms: number
      cpu_percent: number
      mem_bytes: number
      running_procs: number
    }>
  }
  /** Report that a sandbox is alive, and learn whether it must shut down. */
  "sandbox.Heartbeat": (input?: {
    /** a sandbox's own token may leave it out */
    sandbox_id?: string
    cpu_percent?: number
    mem_bytes?: number
    running_procs?: number
  }) => { action: "ok" | "shutdown" }
  /** List the sandboxes of the caller's subject and of those below it. */
  "sandbox.List": (input?: {
    /** only sandboxes in this state */
    state?: "running" | "stopping" | "stopped" | "lost"
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** ordered by id */
    sandboxes: Array<{
      sandbox_id: string
      /** who it belongs to */
      subject: string
      state: "running" | "stopping" | "stopped" | "lost"
      /** why it is not running */
      reason?: string
      /** known only from its beats, with no token of its own */
      adopted: boolean
      /** made by sandbox.Create, and run by the gateway */
      local: boolean
      token_id?: string
      /** oneshot by default */
      lifecycle?: "oneshot" | "session" | "longrunning" | "persistent"
      /** longest time without a call, such as 30m; heartbeats do not count */
      idle_timeout?: string
      /** greatest age, such as 8h */
      max_lifetime?: string
      /** longest wait for the first beat; 18 heartbeat intervals by default */
      startup_timeout?: string
      limits?: {
        /** most memory, for all its processes together */
        memory_bytes?: number
        /** most processes at once */
        processes?: number
        /** greatest size of one file; only for sandbox.Create */
        file_bytes?: number
      }
      cpu_percent: number
      mem_bytes: number
      running_procs: number
      created_unix_ms: number
      last_beat_unix_ms?: number
      ended_unix_ms?: number
      /** the last 30 beats, oldest first; only from sandbox.Get */
      history?: Array<{
        at_unix_ms: number
        cpu_percent: number
        mem_bytes: number
        running_procs: number
      }>
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** List a folder in a sandbox's workspace. */
  "sandbox.ListFiles": (input: {
    sandbox_id: string
    /** a folder; the workspace by default */
    path?: string
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** ordered by name */
    files: Array<{
      name: string
      /** file, folder, link or other */
      type: string
      size: number
      modified_unix_ms: number
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Read a file in a sandbox's workspace, or as much of it as fits in a message. */
  "sandbox.ReadFile": (input: {
    sandbox_id: string
    /** relative to the workspace, or starting with /workspace */
    path: string
    /** the byte to start at */
    offset?: number
    /** most bytes to read */
    length?: number
  }) => {
    /** if it is UTF-8 */
    content?: string | null
    /** if it is not */
    content_base64?: string
    /** of the whole file */
    size: number
    /** pass as offset to read on; absent at the end */
    next_offset?: number
  }
  /** Issue a token and an environment for a container or VM that someone else starts. */
  "sandbox.Register": (input?: {
    /** within the caller's own; by default grpc:mcp and grpc:llm, if the caller has them */
    scopes?: string[] | null
    /** oneshot by default */
    lifecycle?: "oneshot" | "session" | "longrunning" | "persistent"
    /** longest time without a call, such as 30m; heartbeats do not count */
    idle_timeout?: string
    /** greatest age, such as 8h */
    max_lifetime?: string
    /** longest wait for the first beat; 18 heartbeat intervals by default */
    startup_timeout?: string
    limits?: {
      /** most memory, for all its processes together */
      memory_bytes?: number
      /** most processes at once */
      processes?: number
      /** greatest size of one file; only for sandbox.Create */
      file_bytes?: number
    }
    /** the most that it may have of the models */
    budget?: {
      /** model tokens, input and output together */
      tokens?: number
      /** dollars, at the connectors' prices */
      usd?: number
    } | null
    /** time until the token needs a refresh; 2h by default */
    token_ttl?: string
    /** refused here, as the gateway does not control a registered sandbox's network */
    egress?: string[] | null
    /** more variables for the env of the answer; not stored */
    env?: Record<string, string>
  }) => {
    sandbox_id: string
    /** shown only this once */
    token: string
    refresh_token: string
    scopes: string[]
    /** the environment to start the sandbox with */
    env: Record<string, string>
    /** oneshot by default */
    lifecycle?: "oneshot" | "session" | "longrunning" | "persistent"
    /** longest time without a call, such as 30m; heartbeats do not count */
    idle_timeout?: string
    /** greatest age, such as 8h */
    max_lifetime?: string
    /** longest wait for the first beat; 18 heartbeat intervals by default */
    startup_timeout?: string
    limits?: {
      /** most memory, for all its processes together */
      memory_bytes?: number
      /** most processes at once */
      processes?: number
      /** greatest size of one file; only for sandbox.Create */
      file_bytes?: number
    }
  }
  /** Stop a sandbox, take it off the list and delete its workspace, or forget an adopted one. */
  "sandbox.Remove": (input: {
    sandbox_id: string
    /** whose sandbox, if several subjects beat under this id */
    subject?: string
  }) => { removed: boolean }
  /** Send input, a terminal size or a signal to an interactive sandbox.Exec. */
  "sandbox.SendInput": (input: {
    sandbox_id: string
    exec_id: string
    /** bytes for standard input; the call waits until the command has room for them */
    data_base64?: string
    /** close standard input, after the data */
    eof?: boolean
    /** with cols, the terminal's new size */
    rows?: number
    cols?: number
    /** a signal to send, such as SIGINT */
    signal?: string
  }) => null
  /** End a sandbox's token and calls. A local one is killed, and any other hears shutdown at its next beat. */
  "sandbox.Stop": (input: {
    sandbox_id: string
    /** whose sandbox, if several subjects beat under this id */
    subject?: string
  }) => {
    sandbox_id: string
    /** who it belongs to */
    subject: string
    state: "running" | "stopping" | "stopped" | "lost"
    /** why it is not running */
    reason?: string
    /** known only from its beats, with no token of its own */
    adopted: boolean
    /** made by sandbox.Create, and run by the gateway */
    local: boolean
    token_id?: string
    /** oneshot by default */
    lifecycle?: "oneshot" | "session" | "longrunning" | "persistent"
    /** longest time without a call, such as 30m; heartbeats do not count */
    idle_timeout?: string
    /** greatest age, such as 8h */
    max_lifetime?: string
    /** longest wait for the first beat; 18 heartbeat intervals by default */
    startup_timeout?: string
    limits?: {
      /** most memory, for all its processes together */
      memory_bytes?: number
      /** most processes at once */
      processes?: number
      /** greatest size of one file; only for sandbox.Create */
      file_bytes?: number
    }
    cpu_percent: number
    mem_bytes: number
    running_procs: number
    created_unix_ms: number
    last_beat_unix_ms?: number
    ended_unix_ms?: number
    /** the last 30 beats, oldest first; only from sandbox.Get */
    history?: Array<{
      at_unix_ms: number
      cpu_percent: number
      mem_bytes: number
      running_procs: number
    }>
  }
  /** Write a file in a sandbox's workspace, and make the folders above it. */
  "sandbox.WriteFile": (input: {
    sandbox_id: string
    /** relative to the workspace, or starting with /workspace */
    path: string
    content?: string | null
    /** instead of content */
    content_base64?: string
    /** add to its end */
    append?: boolean
    /** let it be run */
    executable?: boolean
  }) => {
    /** of the whole file */
    size: number
  }
  /** List the app's schedules, each with its state, its next time and how its last run ended. */
  "schedules.List": (input?: {
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** ordered by id */
    schedules: Array<{
      schedule_id: string
      state: "waiting" | "running" | "stopped" | "not_loaded"
      /** false after Stop, even while a run goes on */
      enabled: boolean
      schedule?: string
      process?: string
      /** why its file did not load */
      problem?: string
      /** absent if it is stopped or no gateway is serving */
      next_unix_ms?: number
      /** turns that came during a run, since the gateway started */
      skipped: number
      /** the last run that has ended */
      last_run?: {
        state: "running" | "succeeded" | "failed" | "cancelled" | "interrupted"
        started_unix_ms: number
        /** absent if the gateway was killed */
        finished_unix_ms?: number
        error?: {
          /** the HTTP status, such as 404 */
          code: number
          /** the gRPC code, such as NotFound */
          name: string
          message: string
        } | null
      } | null
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Add two numbers. */
  "scripts.hello.Add": typeof import("./scripts/hello")["Add"]
  /** Add two numbers. */
  "mcp.hello.Add": Processes["scripts.hello.Add"]
  "scripts.hello.Count": typeof import("./scripts/hello")["Count"]
  "scripts.hello.Greet": typeof import("./scripts/hello")["Greet"]
  /** Remove a value from a session. */
  "session.Del": (key: string, sid?: string | null) => null
  /** Return all of a session's values, by key. */
  "session.Dump": (sid?: string | null) => Record<string, any>
  /** Return a value of a session, or null. */
  "session.Get": (key: string, sid?: string | null) => any
  /** Return the caller's session id, which is empty if it has none. */
  "session.ID": () => string
  /** Store a value in a session. */
  "session.Set": (key: string, value: any, ttl?: number | null, sid?: string | null) => null
  /** Run a program, with no shell in between, and return its output and exit code. For pipes or globs, run sh with -c. */
  "shell.Run": (input: {
    /** program to run: a name on PATH, or a path. No shell reads it */
    command: string
    /** its arguments, passed exactly as given */
    args?: string[] | null
    /** variables to add to its environment */
    env?: Record<string, string>
    /** text for its standard input */
    stdin?: string
    /** working directory, absolute or relative to the app's folder */
    cwd?: string
    /** 30 by default; above 300 means 300 */
    timeout_seconds?: number
  }) => {
    /** standard output as text; empty when it was streamed */
    stdout: string
    /** standard error as text; empty when it was streamed */
    stderr: string
    /** the exact bytes, present only if they are not UTF-8 */
    stdout_base64?: string
    /** the exact bytes, present only if they are not UTF-8 */
    stderr_base64?: string
    /** 128+N if signal N ended the program */
    exit_code: number
    /** whether output was cut to fit the message limit */
    truncated: boolean
  }
  /** Report the number, errors and latency of everyone's calls to this gateway in the last ten minutes. */
  "system.GetTraffic": () => {
    step_ms: number
    /** oldest first; the last is still being counted */
    steps: Array<{
      start_unix_ms: number
      calls: number
      /** calls that failed or were refused */
      errors: number
      /** median latency to within 10%, without streams and approved calls */
      p50_us?: number
      p95_us?: number
    }>
    total: {
      calls: number
      /** calls that failed or were refused */
      errors: number
      /** median latency to within 10%, without streams and approved calls */
      p50_us?: number
      p95_us?: number
    }
  }
  /** Report the gateway's version and who the caller is. */
  "system.Info": () => {
    version: string
    protocol_major_version: number
    uptime_ms: number
    subject: string
    scopes: string[]
    token_id: string
    session_id?: string
    /** what a route's guard returned as __global */
    global?: any
  }
  /** List what was wrong with the app's files when they were last loaded. */
  "system.ListProblems": () => {
    problems: Array<{
      file: string
      line?: number
      column?: number
      /** error, warning or unsupported */
      severity: string
      message: string
    }>
  }
  /** List the processes that the caller may call, by name. */
  "system.ListProcesses": (input?: {
    /** names to list, in which * is any run of characters */
    pattern?: string
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    processes: Array<{
      name: string
      description: string
      /** of the first argument, or of the list of arguments if positional */
      input_schema?: any
      output_schema?: any
      positional?: boolean
      streams: boolean
      read_only?: boolean
      /** its name as an MCP tool's process */
      tool?: string
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Report this replica's metrics, as GET /metrics does. */
  "system.Metrics": () => {
    /** in Prometheus' text format */
    text: string
  }
  /** Name the engine and its version. */
  "utils.app.Ping": () => {
    engine: string
    version: string
    /** the app's folder, for its own code and for admin; / for anyone else */
    root: string
  }
  /** Nest rows under their parents. */
  "utils.arr.Tree": (rows: any[] | null, keys?: {
    /** key of a row's id; id by default */
    primary?: string
    /** key of its parent's id; parent by default */
    parent?: string
    /** key of its children; children by default */
    children?: string
    /** the parent of a row at the top; 0 by default */
    empty?: any
  } | null) => any
  /** Read a variable of the app's environment, or "". */
  "utils.env.Get": (name: string) => string
  /** Read several variables of the app's environment. */
  "utils.env.GetMany": (...names: string[]) => Record<string, string>
  /** Change what utils.env.Get reads, until the gateway stops. */
  "utils.env.Set": (name: string, value: string) => null
  /** Write values to the gateway's log. */
  "utils.fmt.Print": (...values: any[]) => null
  /** Sign a JSON Web Token with YAO_JWT_SECRET. */
  "utils.jwt.Make": (id: any, data: any, options?: {
    /** seconds until it expires; 3600 by default */
    timeout?: number | null
    /** the session that a guard takes from it; a new one by default */
    sid?: string
    subject?: string
    issuer?: string
    /** a string, or a list of them */
    audience?: any
  } | null) => {
    token: string
    /** Unix seconds */
    expires_at: number
  }
  /** Check a JSON Web Token, and give its claims. */
  "utils.jwt.Verify": (token: string) => {
    id?: any
    sid: string
    data?: any
    sub?: string
    iss?: string
    aud?: any
    /** Unix seconds */
    exp: number
    nbf?: number
    iat?: number
    jti?: string
  }
  /** Translate a text with the app's language pack. */
  "utils.lang.Translate": (text: string) => string
  /** Give the local date, such as 2031-04-09. */
  "utils.now.Date": () => string
  /** Give the local date and time, such as 2031-04-09 17:05:00. */
  "utils.now.DateTime": () => string
  /** Give the local time, such as 17:05:00. */
  "utils.now.Time": () => string
  /** Give the Unix time in seconds. */
  "utils.now.Timestamp": () => number
  /** Give the Unix time in milliseconds. */
  "utils.now.Timestampms": () => number
  /** Put values together as text. */
  "utils.str.Concat": (first: any, second: any, ...more: any[]) => string
  /** Put a list's values together as text, with a separator. */
  "utils.str.Join": (values: any[] | null, separator: string) => string
  /** Join the parts of a path with /, and clean it. */
  "utils.str.JoinPath": (first: any, second: any, ...more: any[]) => string
  /** Make a random UUID, version 4. */
  "utils.str.UUID": () => string
  /** Fail with the status 400. */
  "utils.throw.BadRequest": (message?: string | null) => null
  /** Fail with an HTTP status. */
  "utils.throw.Exception": (message: string, code?: number | null) => null
  /** Fail with the status 403. */
  "utils.throw.Forbidden": (message?: string | null) => null
  /** Fail with the status 500. */
  "utils.throw.InternalError": (message?: string | null) => null
  /** Fail with the status 404. */
  "utils.throw.NotFound": (message?: string | null) => null
  /** Fail with the status 401. */
  "utils.throw.Unauthorized": (message?: string | null) => null
  /** Run a process after a delay, without waiting for it. A restart forgets it. */
  "utils.time.After": (ms: number, process: string, ...args: any[]) => null
  /** Wait for a time. */
  "utils.time.Sleep": (ms: number) => null
  /** Turn nested rows into a list, each parent before its children. */
  "utils.tree.Flatten": (rows: any[] | null, keys?: {
    /** key of a row's id; id by default */
    primary?: string
    /** key of its parent's id; parent by default */
    parent?: string
    /** key of its children; children by default */
    children?: string
    /** the parent of a row at the top; 0 by default */
    empty?: any
  } | null) => any
  /** Delete a secret with all its versions. */
  "vault.DeleteSecret": (input: {
    /** global, workspace:<id>, agent:<id> or principal:<subject> */
    scope: string
    /** up to 128 letters, digits and . _ - */
    key: string
  }) => {
    /** false if there was no such secret */
    deleted: boolean
  }
  /** Return a secret's value. */
  "vault.GetSecret": (input: {
    /** global, workspace:<id>, agent:<id> or principal:<subject> */
    scope: string
    /** up to 128 letters, digits and . _ - */
    key: string
    /** one of the last 10; the newest by default */
    version?: number
  }) => {
    version: number
    /** the value, if it is UTF-8 text */
    value?: string
    /** the value otherwise */
    value_base64?: string
  }
  /** List secrets, without their values. */
  "vault.ListSecrets": (input?: {
    /** only this scope; by default, all that the caller reaches */
    scope?: string
    /** most items to return: 100 by default, 1000 at most */
    limit?: number
    /** next_after of the previous page */
    after?: string
  }) => {
    /** the newest version of each, ordered by name */
    secrets: Array<{
      scope: string
      key: string
      /** counted from 1 */
      version: number
      /** where a placeholder may send it */
      origins: string[]
      /** subjects that may use it without reaching its scope */
      users: string[]
      /** whether the browser may type it into a field that is not for a password */
      any_field?: boolean
      updated_unix_ms: number
    }>
    /** pass as after to get the next page; absent on the last one */
    next_after?: string
  }
  /** Store a secret, or a new version of one. */
  "vault.PutSecret": (input: {
    /** global, workspace:<id>, agent:<id> or principal:<subject> */
    scope: string
    /** up to 128 letters, digits and . _ - */
    key: string
    /** text, up to 64 KiB */
    value?: string
    /** bytes in base64, instead of value */
    value_base64?: string
    /** where a placeholder may send it, such as https://api.github.com; those of the last version by default */
    origins?: string[] | null
    /** subjects that may use it, but not read or change it; those of the last version by default */
    users?: string[] | null
    /** let browser.Type put it into fields that are not for a password; as in the last version by default */
    any_field?: boolean | null
  }) => {
    scope: string
    key: string
    /** counted from 1 */
    version: number
    /** where a placeholder may send it */
    origins: string[]
    /** subjects that may use it without reaching its scope */
    users: string[]
    /** whether the browser may type it into a field that is not for a password */
    any_field?: boolean
    updated_unix_ms: number
    /** present if the value is too short to be redacted reliably */
    warning?: string
  }
}
