// Runs in each script's context before the script. It defines the globals, and returns the helpers that the engine calls.
(function (log) {
    "use strict";

    // A script may replace any global, so those that are needed later are taken now.
    const {Array, BigInt, Date, Error, JSON, Map, Number, Object, Promise, Proxy, Reflect, Set, String, Symbol, TypeError, WeakMap} = globalThis;
    const errors = {Error, RangeError, SyntaxError, TypeError};
    const JAVA = "\0java";
    const SHARED = "\0modules";
    const ids = new WeakMap();
    const shared = [];
    let lastId = 0;

    const isObject = value => Object(value) === value;
    const isJava = value => isObject(value) && JAVA in value;
    const isPlain = value => isObject(value) && !isJava(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));
    const define = (object, key, value, enumerable = true) => Object.defineProperty(object, key, {value, enumerable, writable: true, configurable: true});
    const defineGlobal = (name, value) => define(globalThis, name, value, false);

    // The console

    function describe(value) {
        if (value instanceof Error) {
            return String(value.stack).startsWith(String(value)) ? value.stack : `${value}\n${value.stack}`;
        }
        if (!isObject(value) || typeof value === "function" || isJava(value)) {
            return String(value);
        }
        try {
            return JSON.stringify(value, (key, inner) =>
                typeof inner === "bigint" ? `${inner}n` : inner instanceof Map || inner instanceof Set ? [...inner] : inner);
        } catch (circular) {
            return Object.prototype.toString.call(value);
        }
    }

    function format(args) {
        const rest = [...args];
        if (typeof rest[0] !== "string" || rest.length === 1) {
            return rest.map(describe).join(" ");
        }
        const first = rest.shift().replace(/%[%sdifoOj]/g, mark => {
            if (mark === "%%" || rest.length === 0) {
                return mark === "%%" ? "%" : mark;
            }
            const value = rest.shift();
            return mark === "%i" ? parseInt(value) : "df".includes(mark[1]) && typeof value !== "bigint" ? Number(value) : describe(value);
        });
        return [first, ...rest.map(describe)].join(" ");
    }

    function makeConsole() {
        const at = level => (...args) => void log(level, format(args));
        const counts = new Map(), times = new Map();
        const timeLog = (label = "default") => void log("INFO", `${label}: ${Date.now() - times.get(label)}ms`);
        return {
            log: at("INFO"), info: at("INFO"), warn: at("WARN"), error: at("ERROR"), debug: at("DEBUG"), trace: at("TRACE"),
            assert: (holds, ...args) => void (holds || log("ERROR", `Assertion failed: ${format(args)}`)),
            count: (label = "default") => void log("INFO", `${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
            countReset: (label = "default") => void counts.delete(label),
            time: (label = "default") => void times.set(label, Date.now()),
            timeLog,
            timeEnd: timeLog,
        };
    }

    // Kept data. Each object is a list that begins with its kind, so that no data can pass for a tag.

    function encode(value, path, seen) {
        if (typeof value === "string" || typeof value === "boolean" || value === null) {
            return value;
        }
        if (["number", "bigint", "undefined"].includes(typeof value)) {
            return Number.isFinite(value) ? value : [typeof value, String(value)];
        }
        if (seen.has(value)) {
            return ["same", seen.get(value)];
        }
        seen.set(value, seen.size);
        const prototype = isObject(value) && !isJava(value) ? Object.getPrototypeOf(value) : undefined;
        const entries = list => list.flatMap(([key, item]) => [encode(key, path, seen), encode(item, `${path}.${String(key)}`, seen)]);
        switch (prototype) {
            case Array.prototype: return ["array", ...Array.from(value, (item, index) => encode(item, `${path}[${index}]`, seen))];
            case Set.prototype: return ["set", ...Array.from(value, item => encode(item, path, seen))];
            case Map.prototype: return ["map", ...entries([...value])];
            case Date.prototype: return ["date", String(value.getTime())];
            case Object.prototype: return ["object", ...entries(Object.entries(value))];
            case null: return ["dictionary", ...entries(Object.entries(value))];
            default: throw new TypeError(`mod.keep cannot keep ${path}, which is ${isJava(value) ? "a Java object" : typeof value === "object" ? "an object of a class" : `a ${typeof value}`}. Keep plain objects, arrays, maps, sets, dates and primitives`);
        }
    }

    function decode(data, made) {
        if (!Array.isArray(data)) {
            return data;
        }
        const [kind, ...parts] = data;
        const fill = (value, step, add) => {
            made.push(value);
            for (let i = 0; i < parts.length; i += step) {
                add(value, decode(parts[i], made), step === 2 ? decode(parts[i + 1], made) : undefined);
            }
            return value;
        };
        switch (kind) {
            case "number": return Number(parts[0]);
            case "bigint": return BigInt(parts[0]);
            case "undefined": return undefined;
            case "same": return made[parts[0]];
            case "date": return made[made.push(new Date(Number(parts[0]))) - 1];
            case "array": return fill([], 1, (array, item) => array.push(item));
            case "set": return fill(new Set(), 1, (set, item) => set.add(item));
            case "map": return fill(new Map(), 2, (map, key, item) => map.set(key, item));
            default: return fill(kind === "object" ? {} : Object.create(null), 2, (object, key, item) => define(object, key, item));
        }
    }

    /** Gives the old data the keys that the new code has added, and refuses a value whose kind has changed. */
    function complete(old, initial, path, seen) {
        const kind = value => Object.prototype.toString.call(value).slice(8, -1);
        if (old != null && initial != null && kind(old) !== kind(initial)) {
            throw new TypeError(`The kept ${path} is of the kind ${kind(old)}, but the script now has ${kind(initial)} there. Use a new key`);
        }
        if (isPlain(old) && isPlain(initial) && !seen.has(old)) {
            seen.add(old);
            for (const [key, value] of Object.entries(initial)) {
                Object.hasOwn(old, key) ? complete(old[key], value, `${path}.${key}`, seen) : define(old, key, value);
            }
        }
        return old;
    }

    function freeze(value) {
        return isObject(value) ? (Object.values(value).forEach(freeze), Object.freeze(value)) : value;
    }

    Graal.setUnhandledPromiseRejectionHandler(reason => log("ERROR", `A promise was rejected and nothing caught it: ${describe(reason)}`));
    delete globalThis.Graal;
    delete globalThis.arguments;

    return {
        start(mod, type, startTimer, clearTimer, fromCoreJs) {
            const timer = repeats => (code, delay, ...args) => {
                if (typeof code !== "function") {
                    throw new TypeError("A timer needs a function");
                }
                return startTimer(() => code(...args), Number(delay) || 0, repeats);
            };
            const clear = id => void clearTimer(Number(id) || 0);
            Object.entries({
                mod,
                Java: {type: name => type(String(name))},
                console: makeConsole(),
                setTimeout: timer(false),
                setInterval: timer(true),
                clearTimeout: clear,
                clearInterval: clear,
                queueMicrotask: job => void Promise.resolve().then(() => job()),
                [SHARED]: shared,
            }).forEach(([name, value]) => defineGlobal(name, value));
            Object.entries({
                URL: "web/url",
                URLSearchParams: "web/url-search-params",
                structuredClone: "web/structured-clone",
                atob: "stable/atob",
                btoa: "stable/btoa",
            }).forEach(([name, path]) => Object.defineProperty(globalThis, name, {
                configurable: true,
                // Loaded at its first use. core-js looks whether the global exists, so it is absent meanwhile.
                get() {
                    delete globalThis[name];
                    return defineGlobal(name, fromCoreJs(path))[name];
                },
                set: value => defineGlobal(name, value),
            }));
        },

        /** A callback among the exports, those of a default export, or the globals. */
        callback(name, file, exports, global) {
            const owner = [exports, exports?.default].find(object => object?.[name] !== undefined);
            const found = owner ? owner[name] : global ?? undefined;
            if (found !== undefined && typeof found !== "function") {
                throw new TypeError(`${name} in ${file} must be a function`);
            }
            return found && (mod => Reflect.apply(found, owner ?? globalThis, [mod]));
        },

        /** The text of an ES module that has a value's members as its exports. */
        moduleOf(value, mayHaveDefault) {
            const names = isObject(value) && !Array.isArray(value) ? Object.keys(value).filter(name => name !== "default") : [];
            const whole = mayHaveDefault && "default" in value ? "value.default" : "value";
            return `const value = globalThis[${JSON.stringify(SHARED)}][${shared.push(value) - 1}]; export default ${whole};`
                + names.map((name, i) => `const _${i} = value[${JSON.stringify(name)}]; export {_${i} as ${JSON.stringify(name)}};`).join("");
        },

        /** A Java class. The work of `new` lies in the target, since a proxy's trap may not return a Java object. */
        type(name, members, construct, isInstance) {
            function Type(...args) {
                if (new.target?.prototype !== Type.prototype) {
                    throw new TypeError(new.target ? `A script cannot extend ${name}, or any Java class` : `${name} is a class; use it with new`);
                }
                return construct(...args);
            }
            const own = {prototype: Type.prototype, [Symbol.hasInstance]: value => isInstance(value), [Symbol.toPrimitive]: () => `class ${name}`};
            return new Proxy(define(Type, JAVA, members[JAVA], false), {
                get: (target, key) => Object.hasOwn(own, key) ? own[key] : typeof key === "string" ? members[key] : undefined,
                set: (target, key, value) => (members[key] = value, true),
                has: (target, key) => Object.hasOwn(own, key) || (typeof key === "string" && key in members),
            });
        },

        config(current, plain, listen) {
            let record, settings;
            return {
                get() {
                    const now = current();
                    return now === record ? settings : (record = now, settings = freeze(plain(now)));
                },
                onChange: listener => listen(changed => listener(freeze(changed))),
            };
        },

        parseJson(text, file) {
            try {
                return JSON.parse(text);
            } catch (e) {
                throw new errors.SyntaxError(`${file} is not JSON: ${e.message}`);
            }
        },

        encode: (value, key) => JSON.stringify(encode(value, key, new Map())),
        restore: (text, initial, key) => complete(decode(JSON.parse(text), []), initial, key, new Set()),
        requireWith: load => id => load(String(id)),
        importModule: specifier => import(specifier),
        promise: executor => new Promise((resolve, reject) => executor(resolve, reject)),
        settle: (promise, done) => void Promise.resolve(promise).then(value => done(true, value), error => done(false, error)),
        rethrow(error) { throw error; },
        error: (type, message) => new errors[type](message),
        javaError: (message, exception) => define(new Error(message), "javaException", exception, false),
        idOf: value => ids.get(value) ?? (ids.set(value, ++lastId), lastId),
        isDictionary: value => value instanceof Map || (typeof value === "object" && Object.prototype.toString.call(value) === "[object Object]"),
        entries: value => value instanceof Map ? [...value] : Object.entries(value),
        kind: value => value == null || typeof value === "number" ? String(value) : typeof value,
        call: (code, self, ...args) => Reflect.apply(code, self, args),
        has: (object, key) => Array.isArray(object) ? Object.hasOwn(object, key) : key in Object(object),
        get: (object, key) => object[key],
        set: (object, key, value) => void (object[key] = value),
        arrayFrom: items => Array.from(items),
        object: () => ({}),
        dictionary: () => Object.create(null),
        define: (object, key, value) => void define(object, key, value),
        defineGlobal,
        bigInt: digits => BigInt(digits),
        quote: text => JSON.stringify(text),
        text: value => String(value),
        truthy: value => !!value,
        typeOf: value => typeof value,
        undefined() {},
    };
})
