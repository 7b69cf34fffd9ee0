// The globals of a Lamella script. An interface with the name of a type of dev.lamella.api stands for that type.

/** This script's mod. */
declare const mod: ModContext;

declare const Java: {
    /** A public class of the JDK, of the API, of the script's lib/, or exported by one of its dependencies. */
    type(name: string): any;
};

declare const console: Record<"log" | "info" | "warn" | "error" | "debug" | "trace", (...values: unknown[]) => void>
    & Record<"count" | "countReset" | "time" | "timeLog" | "timeEnd", (label?: string) => void>
    & {assert(holds: unknown, ...values: unknown[]): void};

declare function setTimeout<A extends unknown[]>(code: (...args: A) => unknown, millis?: number, ...args: A): number;
declare function setInterval<A extends unknown[]>(code: (...args: A) => unknown, millis?: number, ...args: A): number;
declare function clearTimeout(id: number | undefined): void;
declare function clearInterval(id: number | undefined): void;
declare function queueMicrotask(code: () => unknown): void;
declare function require(id: string): any;
declare function structuredClone<T>(value: T): T;
declare function atob(base64: string): string;
declare function btoa(bytes: string): string;
declare const URL: any;
declare const URLSearchParams: any;
declare const TextEncoder: new () => {encode(text?: string): Uint8Array};
declare const TextDecoder: new (encoding?: string) => {decode(bytes?: ArrayBuffer | ArrayBufferView): string};

/** An object or a class of Java that is not described here. */
type JavaObject = any;
type JavaList<T> = ReadonlyArray<T> & {get(index: number): T, size(): number, isEmpty(): boolean, stream(): JavaObject};
type JavaOptional<T> = {isPresent(): boolean, isEmpty(): boolean, get(): T, orElseThrow(): T, orElse<U>(other: U): T | U, ifPresent(use: (value: T) => unknown): void};
type JavaFuture<T> = PromiseLike<T> & {join(): T, get(): T, isDone(): boolean, thenAccept(use: (value: T) => unknown): JavaObject};

/** A command's argument as it is declared, such as "int", "gold|silver?", "--number" or "string...", and as it arrives. */
type Argument<D> =
    D extends `--${infer T}` | `${infer T}?` ? Argument<T> | undefined
    : D extends `${infer T}...` ? Argument<T>[]
    : D extends "string" | "text" ? string
    : D extends "int" | "number" ? number
    : D extends "boolean" | "flag" ? boolean
    : D extends "duration" | "uuid" ? JavaObject
    : Choice<D>;
type Choice<D> = D extends `${infer First}|${infer Rest}` ? First | Choice<Rest> : D;

/** A setting by its default, and as it arrives. */
type Setting<D> =
    [D] extends [null] ? string | undefined
    : [D] extends [never[]] ? readonly string[]
    : [D] extends [(infer T)[]] ? readonly Setting<T>[]
    : [D] extends [Map<string, infer T>] ? Readonly<Record<string, Setting<T>>>
    : [D] extends [object] ? keyof D extends never ? Readonly<Record<string, string>> : {readonly [K in keyof D]: Setting<D[K]>}
    : D;

interface Mod {
    name(): string;
    manifest(): JavaObject;
    state(): JavaObject;
    layer(): JavaObject;
    classLoader(): JavaObject;
    logger(): JavaObject;
    types(): JavaObject;
    location(): JavaObject;
    modDir(): JavaObject;
    configDir(): JavaObject;
    dataDir(): JavaObject;
    langDir(): JavaObject;
    resourcePacksDir(): JavaObject;
    behaviorPacksDir(): JavaObject;
    worldConfigDir(): JavaOptional<JavaObject>;
    worldDataDir(): JavaOptional<JavaObject>;
}

interface ModContext extends Mod {
    /** Closes a resource, or calls a function, when the mod is disabled. */
    own<T>(resource: T): T;
    countError(): void;
    countCall(nanos: number, error: string | null): void;
    /** The data that the script had under this key before a reload, or else `initial`. */
    keep<T extends object>(key: string, initial: T): T;
    /** With `overlap`, stops the old version now. */
    takeOver(): void;
    /** Opens a Java socket or server at the first load, and gives the same one to every later version. */
    keepOpen<T extends JavaObject>(key: string, open: () => T): T;
    kept(key: string, shape: JavaObject): JavaOptional<JavaObject>;
    /** The settings in config.json. The options list keys by their paths, such as "db.password". */
    config<D extends object>(defaults: D, options?: {live?: string[], secret?: string[], union?: string[]}): Config<Setting<D>>;
    mods(): Mods;
    commands(): Commands;
    services(): Services;
    events(): Events;
    scheduler(): Scheduler;
    runtime(): ModRuntime;
    lang(locale?: JavaObject): Lang;
    extend(extender: (other: ModContext) => unknown): Registration;
    codeDir(): JavaObject;
}

interface Mods extends ModLookup, ModOperations, ModDiagnostics, ModCalls {
}

interface ModLookup {
    all(): JavaList<Mod>;
    find(name: string): JavaOptional<Mod>;
    owner(type: JavaObject): JavaOptional<Mod>;
    statuses(): JavaList<JavaObject>;
}

interface ModOperations {
    probation(mod: string): JavaOptional<JavaFuture<JavaObject>>;
    deployment(): JavaObject;
    load(name: string): JavaFuture<Outcome>;
    load(names: string[], options: JavaObject[]): JavaFuture<Outcome>;
    enable(name: string, cascade?: boolean): JavaFuture<Outcome>;
    disable(name: string, cascade?: boolean): JavaFuture<Outcome>;
    unload(name: string, cascade?: boolean): JavaFuture<Outcome>;
    reactivate(name: string, cascade?: boolean): JavaFuture<Outcome>;
    reload(name: string): JavaFuture<Outcome>;
    reload(names: string[], options: JavaObject[]): JavaFuture<Outcome>;
    install(packages: JavaObject[]): JavaFuture<Outcome>;
    rollback(names: string[]): JavaFuture<Outcome>;
    remove(names: string[], cascade?: boolean): JavaFuture<Outcome>;
}

interface ModDiagnostics {
    usage(time: JavaObject): JavaList<JavaObject>;
    health(): JavaList<JavaObject>;
    readiness(): JavaList<JavaObject>;
    leaks(): JavaList<JavaObject>;
    traceLeaks(): JavaList<JavaObject>;
}

interface ModCalls {
    enter(mod: string): Registration;
    tryEnter(mod: string): JavaOptional<Registration>;
    enterAsync(mod: string): Registration;
    aboutToRestart(): JavaObject;
    whileWaiting(release: () => Registration): Registration;
}

interface Commands {
    /** What the handler returns, or its promise gives, is the command's output. */
    register(name: string, help: string, handler: (words: JavaList<string>) => unknown): Registration;
    register<const D extends Record<string, string>>(name: string, help: string, args: D, handler: (sender: Sender, args: {[K in keyof D]: Argument<D[K]>}) => unknown): CommandRegistration;
    execute(line: string): Reply;
    execute(sender: Pick<Sender, "name" | "may">, line: string): Reply;
    complete(sender: Pick<Sender, "name" | "may">, line: string): JavaList<string>;
}

interface Registration {
    close(): void;
}

interface CommandRegistration extends Registration {
    suggest(argument: string, values: (sender: Sender) => readonly string[]): CommandRegistration;
}

interface Sender {
    name(): string;
    may(permission: string): boolean;
    progress(line: string): void;
    locale(): JavaObject;
}

interface Services {
    provide(type: JavaObject, service: JavaObject, priority?: JavaObject): Registration;
    provide(name: string, type: JavaObject, service: JavaObject, priority?: JavaObject): Registration;
    find(type: JavaObject): JavaOptional<JavaObject>;
    find(name: string, type: JavaObject): JavaOptional<JavaObject>;
    all(type: JavaObject): JavaList<JavaObject>;
    watch(type: JavaObject, added: (service: JavaObject) => unknown, removed: (service: JavaObject) => unknown): Registration;
}

interface Events {
    on(type: JavaObject, listener: (event: JavaObject) => unknown): Registration;
    on(type: JavaObject, priority: JavaObject, listener: (event: JavaObject) => unknown): Registration;
    publish<E>(event: E): E;
}

interface Scheduler {
    after(delay: JavaObject, task: () => unknown): Registration;
    every(period: JavaObject, task: () => unknown): Registration;
    executor(): JavaObject;
    /** With Java.type("java.lang.String") as the type, a job is text, such as that of JSON.stringify. */
    jobs<T>(name: string, type: JavaObject, handler: (job: T) => unknown): Jobs<T>;
}

interface Jobs<T> {
    after(delay: JavaObject, job: T): void;
    cancel(job: T): boolean;
    pending(): JavaList<T>;
}

interface Config<T> {
    get(): T;
    /** Changes a live key, such as "limits.max", until the next reload. With undefined, the key gets its default. */
    set(key: string, value: unknown): void;
    /** As set, and also changes that value in config.json. */
    save(key: string, value: unknown): void;
    onChange(listener: (settings: T) => unknown): Registration;
}

interface Lang {
    text(key: string, ...args: unknown[]): string;
}

interface ModRuntime {
    version(): JavaObject;
    platform(): JavaObject;
    modTypes(): JavaObject;
    modsFolders(): JavaList<JavaObject>;
    types(): JavaObject;
    options(): JavaObject;
    logLevels(): JavaObject;
    callbackTimeout(): JavaObject;
    isDebuggerAttached(): boolean;
    locale(): JavaObject;
    label(): JavaOptional<string>;
    label(label: string): Registration;
    requireHealth(): Registration;
    world(): JavaOptional<JavaObject>;
    enterWorld(world: JavaObject): void;
    leaveWorld(): void;
    stop(): void;
}

interface Outcome {
    changes(): JavaList<JavaObject>;
    ok(): boolean;
    problems(): JavaList<Problem>;
}

interface Reply {
    ok(): boolean;
    problems(): JavaList<Problem>;
    output(): string;
    data(): JavaObject;
}

interface Problem {
    mod(): string;
    code(): JavaObject;
    message(): string;
}
