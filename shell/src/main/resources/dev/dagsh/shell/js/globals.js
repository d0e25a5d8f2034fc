// Makes the globals of scripts/dagsh.d.ts from what HostFunctions offers, and returns what Realm needs.
// Every start of JavaScript runs this file, so whatever can wait is in a file of its own. It has no literal of a
// regular expression, since parsing one starts an engine that many scripts never need.
(/** @param {Host} host */ (host) => {
  "use strict";

  /** @type {Record<string, any>} */
  const global = globalThis;
  const { parse } = JSON;

  /** @type {WeakMap<object, () => string>} the text form of each result */
  const textForms = new WeakMap();

  /** @type {((value: unknown) => string) | undefined} */
  let inspector;
  /** @param {unknown} value */
  const inspect = (value) => (inspector ??= host.load("inspect.js"))(value);

  /** @param {unknown} value */
  const plain = (value) => (typeof value === "string" ? value : inspect(value));

  /** @param {unknown[]} values */
  const line = (values) => `${values.map(plain).join(" ")}\n`;

  /** @param {boolean} toError */
  const logger =
    (toError) =>
    (/** @type {unknown[]} */ ...values) => {
      const [first, ...rest] = values;
      if (typeof first !== "string" || rest.length === 0) return void host.write(line(values), toError);
      const filled = first.replace(RegExp("%[sdifoO%]", "g"), (mark) => {
        if (mark === "%%" || rest.length === 0) return mark === "%%" ? "%" : mark;
        return plain(mark === "%i" ? Math.trunc(Number(rest.shift())) : rest.shift());
      });
      host.write(line([filled, ...rest]), toError);
    };

  /** @param {unknown[]} items */
  function table(items) {
    /** @type {Record<string, unknown>[]} */
    const rows = items.map((item) => Object(typeof item === "object" ? item : { value: item }));
    const headings = [...new Set(rows.flatMap(Object.keys))];
    const breaks = RegExp("\\n\\s*", "g");
    const cells = rows.map((row) => headings.map((key) => (key in row ? plain(row[key]).replace(breaks, " ") : "")));
    host.table(headings, cells);
  }

  /** @param {() => string} make */
  function once(make) {
    /** @type {string | undefined} */
    let text;
    return () => (text ??= make());
  }

  /** A string or a number. */
  const JSON_VALUE = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*`;

  /**
   * An integer that no number can hold, such as a large seed, becomes a string.
   * @param {string} value
   */
  const exact = (value) => (RegExp("^-?\\d+$").test(value) && !Number.isSafeInteger(+value) ? `"${value}"` : value);

  /** @param {HostCommand} command */
  const wrap =
    (command) =>
    (/** @type {unknown[]} */ ...given) => {
      const answer = command(...given);
      if (answer === null) return undefined;
      const result = parse(answer[2] ? answer[0].replace(RegExp(JSON_VALUE, "g"), exact) : answer[0]);
      if (typeof result === "object" && result !== null) textForms.set(result, once(answer[1]));
      return result;
    };

  /**
   * @param {() => unknown} body
   * @param {ScopeOptions} [options]
   */
  global.scope = (body, options) => {
    if (typeof body !== "function") throw new TypeError("scope takes a function, as in scope(() => task(...))");
    global.scope.begin(options);
    let waits = false;
    try {
      const value = body();
      waits = value instanceof Promise;
      return value instanceof Promise ? value.finally(() => global.scope.end()) : value;
    } finally {
      if (!waits) global.scope.end();
    }
  };

  for (const path of Object.keys(host.commands)) {
    const [first, second] = path.split(".");
    const owner = second === undefined ? global : (global[first] ??= {});
    owner[second ?? first] = wrap(host.commands[path]);
  }

  const readAsJson = global.read;
  // JSON has only strings for NaN and the infinities.
  global.read = (/** @type {unknown[]} */ ...given) => {
    const values = readAsJson(...given);
    for (let i = 0; i < values.length; i++) values[i] = Number(values[i]);
    return values;
  };

  // Whatever differs from one start to the next comes from the host, so that a dump can give it again.
  Math.random = () => host.random();
  global.performance.now = () => host.elapsed();
  Date.now = () => host.date();
  global.Date = Date.prototype.constructor = new Proxy(Date, {
    apply: (date) => String(new date(host.date())),
    construct: (date, given, target) => Reflect.construct(date, given.length > 0 ? given : [host.date()], target),
  });
  Object.defineProperty(global, "cwd", {
    get: once(host.cwd),
    set(value) {
      Object.defineProperty(global, "cwd", { value, writable: true });
    },
    enumerable: true,
    configurable: true,
  });

  const out = logger(false);
  const err = logger(true);
  Object.assign(global, {
    args: Array.from(host.args),
    defines: Object.assign(Object.create(null), host.defines && parse(host.defines)),
    print: (/** @type {unknown[]} */ ...values) => void host.write(line(values), false),
    console: { log: out, info: out, debug: out, warn: err, error: err, table },
    format: (/** @type {object} */ value) => textForms.get(value)?.() ?? plain(value),
    readFile: (/** @type {string} */ path) => host.readFile(path),
    writeFile: (/** @type {string} */ path, /** @type {string} */ text) => void host.writeFile(path, text),
    protocol(/** @type {unknown} */ definition, /** @type {unknown} */ extra) {
      if (extra !== undefined) throw new TypeError("protocol takes one object; put its second argument's keys in that");
      host.protocol(definition);
    },
    exit: (status = 0) => host.exit(status),
    assert(/** @type {unknown} */ condition, message = "assertion failed") {
      if (!condition) throw Object.assign(new Error(message), { name: "AssertionError" });
    },
  });

  /**
   * What a `let` or `const` at the prompt holds, which is no property of the global object.
   * @param {string} name an identifier
   */
  function declaredValue(name) {
    try {
      return global.eval(name);
    } catch {
      return undefined;
    }
  }

  return {
    /**
     * @param {string} message
     * @param {ArrayLike<string>} [frames] the stack of a loaded script, if that is what failed
     */
    fail(message, frames) {
      throw Object.assign(new Error(message), frames && { loadedScriptStack: Array.from(frames) });
    },

    /**
     * Follows a value that may be a promise. No timer or I/O can keep one waiting, so by the time that Java looks,
     * it has settled if it ever will.
     * @param {unknown} value
     */
    watch(value) {
      const progress = { settled: !(value instanceof Promise), value };
      if (value instanceof Promise) value.then((result) => Object.assign(progress, { settled: true, value: result }));
      return progress;
    },

    /** @param {unknown} value */
    show: (value) => (value === undefined ? null : inspect(value)),

    /** @param {ArrayLike<string>} path */
    members(path) {
      /** @type {unknown} */
      let value = global;
      for (const name of Array.from(path)) {
        const declared = value === global && !(name in global);
        value = declared ? declaredValue(name) : Object.getOwnPropertyDescriptor(Object(value), name)?.value;
      }
      const names = [];
      let owner = value === undefined || value === null ? null : Object(value);
      for (; owner !== null && owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
        names.push(Object.getOwnPropertyNames(owner).filter((name) => RegExp("^[A-Za-z_$][\\w$]*$").test(name)));
      }
      return names.flat();
    },
  };
});
