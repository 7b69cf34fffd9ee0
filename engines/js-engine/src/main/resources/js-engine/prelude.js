// Runs in each script's context before the script. It defines the globals, and returns the helpers that the engine calls.
(function (log) {
    "use strict";

    // A script may replace any global, so those that are needed later are taken now.
    const {Array, BigInt, Date, Error, JSON, Map, Number, Object, Promise, Proxy, Reflect, Set, String, Symbol, TypeError, WeakMap, WeakRef, WeakSet} = globalThis;
    const errors = {Error, RangeError, SyntaxError, TypeError};
    const JAVA = "\0java";
    const SHARED = "\0modules";
    const WEB_GLOBALS = {URL: "web/url", URLSearchParams: "web/url", structuredClone: "web/structured-clone", atob: "stable/atob", btoa: "stable/btoa"};
    const ids = new WeakMap();
    const shared = [];
    let lastId = 0;

    const isObject = value => Object(value) === value;
    const isJava = value => isObject(value) && JAVA in value;
    const isPlain = value => isObject(value) && !isJava(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value));
    const define = (object, key, value, enumerable = true) => Object.defineProperty(object, key, {value, enumerable, writable: true, configurable: true});
    const defineGlobal = (name, value) => define(globalThis, name, value, false);

    // The console

    function describe(value, causes = 5) {
        if (value instanceof Error) {
            const text = String(value.stack).startsWith(String(value)) ? value.stack : `${value}\n${value.stack}`;
            return value.cause === undefined || causes === 0 ? text : `${text}\nCaused by: ${describe(value.cause, causes - 1)}`;
        }
        if (!isObject(value) || typeof value === "function" || isJava(value) || value instanceof RegExp) {
            return String(value);
        }
        try {
            return JSON.stringify(value, (key, inner) =>
                typeof inner === "bigint" ? `${inner}n` : inner instanceof Map || inner instanceof Set ? [...inner] : inner instanceof Error ? String(inner) : inner) ?? "undefined";
        } catch (circular) {
            return Object.prototype.toString.call(value);
        }
    }

    function format(args) {
        const rest = [...args];
        if (typeof rest[0] !== "string" || rest.length === 1) {
            return rest.map(value => describe(value)).join(" ");
        }
        const first = rest.shift().replace(/%[%sdifoOj]/g, mark => {
            if (mark === "%%" || rest.length === 0) {
                return mark === "%%" ? "%" : mark;
            }
            const value = rest.shift();
            return mark === "%i" ? parseInt(value) : "df".includes(mark[1]) && typeof value !== "bigint" ? Number(value) : describe(value);
        });
        return [first, ...rest.map(value => describe(value))].join(" ");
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

    const KINDS = new Map([[Array.prototype, "array"], [Set.prototype, "set"], [Map.prototype, "map"], [Date.prototype, "date"], [Object.prototype, "object"], [null, "dictionary"]]);
    const DEEPEST = 256;
    const BYTES_PER_VALUE = 150;
    const BYTES_PER_CHARACTER = 8;
    /** For each key, where each object stood in the initial value, and the properties that it had there. */
    const placesByKey = new Map();

    // Nothing else tells a proxy from the object that it stands for.
    const proxies = new WeakSet();
    const noted = proxy => (proxies.add(proxy), proxy);
    const revocable = Proxy.revocable;
    defineGlobal("Proxy", new Proxy(Proxy, {construct: (target, args) => noted(new Proxy(...args))}));
    Proxy.revocable = (target, handler) => {
        const made = revocable(target, handler);
        noted(made.proxy);
        return made;
    };

    const kindOf = value => typeof value === "object" && !proxies.has(value) && !origins.has(value) && !isJava(value) ? KINDS.get(Object.getPrototypeOf(value)) : undefined;

    /** The script may have taken an object of its initial value before it called keep. So the next script's object at the same place is filled, and no other is made. */
    function placesOf(value, place, places) {
        if (isObject(value) && kindOf(value) !== undefined && !places.has(value)) {
            const fields = new Map(Object.entries(Object.getOwnPropertyDescriptors(value)));
            places.set(value, {place, fields});
            for (const [name, field] of fields) {
                placesOf(field.value, place + JSON.stringify(name), places);
            }
        }
        return places;
    }

    /** Writes the data of one key. The keys of one reload share "round", which has the bytes that are left and the key of each object. */
    function encode(root, key, round) {
        const seen = new Map(), places = placesByKey.get(key);
        const refuse = (path, what) => {
            throw new TypeError(`mod.keep cannot keep ${path}, which ${what}`);
        };

        function write(value, path, depth) {
            if ((round.bytes -= BYTES_PER_VALUE + (typeof value === "string" ? BYTES_PER_CHARACTER * value.length : 0)) < 0) {
                refuse(key, "is too large to copy for this heap (-Xmx raises that)");
            }
            if (typeof value === "string" || typeof value === "boolean" || value === null) {
                return value;
            }
            if (typeof value === "number" || typeof value === "bigint" || value === undefined) {
                return Object.is(value, -0) ? ["number", "-0"] : Number.isFinite(value) ? value : [typeof value, String(value)];
            }
            if (seen.has(value)) {
                return ["same", seen.get(value)];
            }
            const kind = kindOf(value);
            if (kind === undefined) {
                refuse(path, `is ${typeof value !== "object" ? `a ${typeof value}` : isJava(value) ? "a Java object" : "an object of a class, a proxy or another script's object"}. Keep plain objects, arrays, maps, sets, dates and primitives`);
            } else if (round.keys.has(value)) {
                refuse(path, `is kept under ${round.keys.get(value)} too, and the two would no longer share it. Put both into one key`);
            } else if (depth > DEEPEST) {
                refuse(key, `is more than ${DEEPEST} objects deep. Use an array in place of the chain`);
            }
            seen.set(value, seen.size);
            round.keys.set(value, key);
            const frozen = !Object.isExtensible(value), names = Reflect.ownKeys(value);
            const parts = [kind, frozen, places.get(value)?.place ?? null];
            if (kind === "array" ? names.length !== value.length + 1 || names[value.length] !== "length" : kind !== "object" && kind !== "dictionary" && names.length > 0) {
                refuse(path, "has holes, or properties beside its items");
            }
            for (let i = 0; i < (kind === "array" ? value.length : names.length); i++) {
                const name = names[i], field = Object.getOwnPropertyDescriptor(value, name);
                const inner = kind === "array" ? `${path}[${name}]` : `${path}.${String(name)}`;
                const first = places.get(value)?.fields.get(name);
                if (kind !== "array" && first !== undefined && !("value" in field) && field.get === first.get && field.set === first.set) {
                    parts.push(name, ["accessor"]);
                    continue;
                }
                if (typeof name === "symbol" || !field.enumerable || field.writable !== !frozen || field.configurable === frozen) {
                    refuse(inner, "is a getter that the initial value has not brought, has a symbol for its name, or is hidden or fixed in an object that is not frozen. Keep plain properties, and compute the rest in a function");
                }
                if (kind !== "array") {
                    parts.push(name);
                }
                parts.push(write(field.value, inner, depth + 1));
            }
            if (kind === "date") {
                parts.push(String(value.getTime()));
            } else if (kind === "set") {
                for (const item of value) {
                    parts.push(write(item, path, depth + 1));
                }
            } else if (kind === "map") {
                for (const [name, item] of value) {
                    parts.push(write(name, path, depth + 1), write(item, `${path}[]`, depth + 1));
                }
            }
            return parts;
        }
        return JSON.stringify(write(root, key, 0));
    }

    /** Reads what encode wrote, into the objects of an initial value. What must be frozen is added to "toFreeze". */
    function decode(text, places, toFreeze) {
        const made = [], own = new Map([...places].map(([value, {place}]) => [place, value]));

        function read(data) {
            if (!Array.isArray(data)) {
                return data;
            }
            const kind = data[0];
            switch (kind) {
                case "number": return Number(data[1]);
                case "bigint": return BigInt(data[1]);
                case "undefined": return undefined;
                case "same": return made[data[1]];
            }
            const mine = own.has(data[2]) && kindOf(own.get(data[2])) === kind ? own.get(data[2]) : undefined;
            const hasProperties = kind === "array" || kind === "object" || kind === "dictionary";
            const isFixed = hasProperties && mine !== undefined && !Object.isExtensible(mine);
            const value = mine !== undefined && !isFixed ? mine
                : kind === "object" ? {} : kind === "array" ? [] : kind === "map" ? new Map() : kind === "set" ? new Set() : kind === "date" ? new Date() : Object.create(null);
            const id = made.push(isFixed ? mine : value) - 1;
            if (kind === "date") {
                value.setTime(Number(data[3]));
            } else if (kind === "array") {
                value.length = 0;
            } else if (value === mine) {
                hasProperties ? Object.keys(value).forEach(name => delete value[name]) : value.clear();
            }
            for (let i = 3; i < data.length && kind !== "date"; i++) {
                const first = read(data[i]);
                if (kind !== "array" && hasProperties && data[i + 1]?.[0] === "accessor") {
                    // A getter is code, so the new script brings its own.
                    const field = places.get(mine)?.fields.get(first);
                    if (field !== undefined) {
                        Object.defineProperty(value, first, field);
                    }
                    i++;
                    continue;
                }
                kind === "array" ? value.push(first) : kind === "set" ? value.add(first) : kind === "map" ? value.set(first, read(data[++i])) : define(value, first, read(data[++i]));
            }
            if (isFixed && Object.keys(value).every(name => Object.is(Object.getOwnPropertyDescriptor(value, name).value, places.get(mine).fields.get(name)?.value))) {
                return mine;
            }
            if (data[1]) {
                toFreeze.push(value);
            }
            return made[id] = value;
        }
        return read(JSON.parse(text));
    }

    /** Gives the old script's data, and follows what has changed between the two initial values: it adds keys, and refuses another kind. */
    function restore(text, oldInitial, initial, key) {
        const places = placesByKey.get(key);
        const kind = value => Object.prototype.toString.call(value).slice(8, -1);
        const seen = new Set(), toFreeze = [];

        function complete(data, before, now, path) {
            if (data != null && now != null && kind(data) !== kind(now) && kind(before) !== kind(now)) {
                throw new TypeError(`The kept ${path} is of the kind ${kind(data)}, but the script now has ${kind(now)} there. Use a new key`);
            }
            if (isPlain(data) && isPlain(now) && !seen.has(data)) {
                seen.add(data);
                for (const [name, field] of places.get(now).fields) {
                    if (!Object.hasOwn(data, name) && !Object.hasOwn(Object(before), name)) {
                        Object.defineProperty(data, name, "value" in field ? {...field, writable: true, configurable: true} : field);
                    } else if (Object.hasOwn(data, name) && "value" in field) {
                        complete(data[name], before?.[name], field.value, `${path}.${name}`);
                    }
                }
            }
        }
        const data = decode(text, places, toFreeze);
        complete(data, decode(oldInitial, new Map(), []), initial, key);
        toFreeze.forEach(Object.freeze);
        return data;
    }

    // Other scripts' values

    /** What every script has of its own, and what therefore crosses by name. */
    const common = new Map([
        ["undefined", undefined],
        ["null", null],
        ...Object.getOwnPropertyNames(Symbol).filter(name => typeof Symbol[name] === "symbol").map(name => [`Symbol.${name}`, Symbol[name]]),
        ...[Object, Array, Function, Map, Set, Date, RegExp, ...Object.values(errors)].map(type => [type.name, type.prototype]),
    ]);
    const commonNames = new Map([...common].map(([name, value]) => [value, name]));
    const origins = new WeakMap();
    const standIns = new Map();
    const collected = new FinalizationRegistry(key => standIns.get(key)?.deref() ?? standIns.delete(key));

    function proxyOf(kind, ask) {
        const traps = Object.fromEntries(["get", "set", "has", "deleteProperty", "defineProperty", "getPrototypeOf"]
            .map(trap => [trap, (target, ...args) => args[0] === JAVA ? undefined : ask(trap, ...args)]));
        return new Proxy(kind === "array" ? [] : kind === "function" ? function () {}.bind() : {}, {
            ...traps,
            apply: (target, self, args) => ask("apply", self, ...args),
            construct: (target, args, made) => ask("construct", made, ...args),
            ownKeys: () => [...ask("ownKeys")],
            getOwnPropertyDescriptor(target, key) {
                const found = key === JAVA ? undefined : ask("getOwnPropertyDescriptor", key);
                if (found === undefined) {
                    return undefined;
                }
                // A proxy must not contradict its target, which has nothing fixed but an array's length.
                if (kind === "array" && key === "length") {
                    return {value: found.value, writable: true};
                }
                const own = "value" in found ? {value: found.value, writable: found.writable} : {get: found.get, set: found.set};
                return {...own, enumerable: found.enumerable, configurable: true};
            },
        });
    }

    function foreign(key, kind, origin, ask) {
        let standIn = standIns.get(key)?.deref();
        if (standIn === undefined) {
            // A promise becomes one of this script's own, so that a rejection counts as lost only if this script loses it.
            standIn = kind === "promise" ? new Promise((resolve, reject) => ask("settle", resolve, reject)) : kind === "symbol" ? Symbol() : proxyOf(kind, ask);
            origins.set(standIn, origin);
            standIns.set(key, new WeakRef(standIn));
            collected.register(standIn, key);
        }
        return standIn;
    }

    function reflect(target, operation, ...args) {
        try {
            const [first, ...rest] = args;
            const list = operation === "apply" ? [first, rest] : operation === "construct" ? [rest, first] : args;
            return [true, operation === "settle" ? void target.then(...args) : Reflect[operation](target, ...list)];
        } catch (thrown) {
            return [false, thrown];
        }
    }

    function freeze(value) {
        return isObject(value) ? (Object.values(value).forEach(freeze), Object.freeze(value)) : value;
    }

    Graal.setUnhandledPromiseRejectionHandler(reason => {
        globalThis.mod?.countError?.();
        log("ERROR", `A promise was rejected and nothing caught it: ${describe(reason)}`);
    });
    delete globalThis.Graal;
    delete globalThis.arguments;

    return {
        start(mod, type, startTimer, clearTimer, fromCoreJs) {
            const timer = repeats => (code, delay, ...args) => {
                if (typeof code !== "function") {
                    throw new TypeError("A timer needs a function");
                }
                return startTimer(() => code(...args), Number(delay?.toMillis?.() ?? delay) || 0, repeats);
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
            // Each is loaded at its first use. core-js defines it, unless it finds one.
            for (const [name, path] of Object.entries(WEB_GLOBALS)) {
                Object.defineProperty(globalThis, name, {
                    configurable: true,
                    get() {
                        Object.keys(WEB_GLOBALS).filter(other => WEB_GLOBALS[other] === path && Object.getOwnPropertyDescriptor(globalThis, other)?.get)
                            .forEach(other => delete globalThis[other]);
                        fromCoreJs(path);
                        return globalThis[name];
                    },
                    set: value => defineGlobal(name, value),
                });
            }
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
            const whole = mayHaveDefault && "default" in Object(value) ? "value.default" : "value";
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

        config(current, plain, change, listen) {
            let record, settings;
            return {
                get() {
                    const now = current();
                    return now === record ? settings : (record = now, settings = freeze(plain(now)));
                },
                set: (key, value) => void change(String(key), value, false),
                save: (key, value) => void change(String(key), value, true),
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

        claim: (key, initial) => void placesByKey.set(key, placesOf(initial, "", new Map())),
        newRound: bytes => ({bytes, keys: new Map()}),
        encode,
        restore,
        requireWith: load => id => load(String(id)),
        importModule: specifier => import(specifier),
        promise: executor => new Promise((resolve, reject) => executor(resolve, reject)),
        settle: (promise, done) => void Promise.resolve(promise).then(value => done(true, value), error => done(false, error)),
        atEnd: (promise, done) => void Promise.resolve(promise).finally(() => done()),
        rethrow(error) { throw error; },
        error: (type, message) => new errors[type](message),
        notFound: message => define(new Error(message), "code", "MODULE_NOT_FOUND"),
        javaError: (message, exception) => define(new Error(message), "javaException", exception, false),
        idOf: value => ids.get(value) ?? (ids.set(value, ++lastId), lastId),
        isDictionary: value => value instanceof Map || (typeof value === "object" && Object.prototype.toString.call(value) === "[object Object]"),
        entries: value => value instanceof Map ? Array.from(value, ([key, item]) => [key, item]) : Object.entries(value),
        kind: value => value == null || typeof value === "number" ? String(value) : typeof value,
        call: (code, self, ...args) => Reflect.apply(code, self, args),
        foreign,
        reflect,
        describe,
        originOf: value => origins.get(value),
        offer: value => value instanceof Promise ? (value.catch(() => {}), "promise") : Array.isArray(value) ? "array" : typeof value,
        commonName: value => typeof value === "bigint" ? `bigint:${value}` : typeof value === "symbol" && Symbol.keyFor(value) !== undefined ? `for:${Symbol.keyFor(value)}` : commonNames.get(value),
        commonValue: name => name.startsWith("bigint:") ? BigInt(name.slice(7)) : name.startsWith("for:") ? Symbol.for(name.slice(4)) : common.get(name),
        isPromise: value => typeof value?.then === "function",
        isError: value => value instanceof Error,
        asArray: value => value instanceof Set || (origins.has(value) && Array.isArray(value)) ? [...value] : value instanceof Uint8Array ? new Int8Array(value.buffer, value.byteOffset, value.length) : value,
        thrownText: value => !(value instanceof Error) ? describe(value) : origins.has(value) ? `${value} (${String(value.stack).match(/\bat .*/)?.[0] ?? "thrown"} of another script)` : String(value),
        arrayFrom: items => Array.from(items),
        object: () => ({}),
        dictionary: () => Object.create(null),
        define: (object, key, value) => void define(object, key, value),
        defineGlobal,
        bigInt: digits => BigInt(digits),
        quote: text => JSON.stringify(text),
        text: value => String(value),
        truthy: value => !!value,
        sign: value => Math.sign(value) || 0,
        undefined() {},
    };
})
