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
