// Calls the actors and conditions of protocols, and the kernels of tasks, for Callbacks.java. It keeps nothing from one
// call to the next: Java saves and restores the users' objects, and does what their operations ask.
(/** @param {() => number} caller numbers the innermost call that a user has written */ (caller) => {
  "use strict";
  /** In the order of Operation.Kind. */
  const KINDS = "load store fence until cas casWeak exchange add or and lock unlock choose".split(" ");
  const [LOAD, STORE, FENCE, UNTIL, CAS, CAS_WEAK, EXCHANGE, ADD, OR, AND, LOCK, UNLOCK, CHOOSE] = KINDS.keys();
  const FINISH = KINDS.length;
  /** In the order of Order. */
  const ORDERS = ["relaxed", "acquire", "release", "acq_rel", "seq_cst", "plain"];
  const FOR_A_FAILURE = ["relaxed", "acquire", "seq_cst"];
  const FOR_A_LOAD = [...FOR_A_FAILURE, "plain"];
  const FOR_A_STORE = ["relaxed", "release", "seq_cst", "plain"];
  const ATOMIC = ORDERS.slice(0, -1);
  const NO_ORDER = -1;
  const MOST_CHOICES = 32768;
  const KEYS = ["memoryModel", "cells", "actors", "always", "finally", "sometimes"];
  const LONGEST_QUOTE = 80;

  /** @type {Problem | undefined} the first mistake of the call in hand, which stands even if the code catches it */
  let mistaken;
  /** @type {Asked | undefined} the operation that has been made and not yet yielded */
  let asked;
  /** @type {Place[]} by the number of a call: a stack trace is too slow to take at every step */
  const places = [];

  /**
   * The innermost line of the user's code in an error's stack.
   * @param {Error} error
   * @returns {Place}
   */
  function placeOf(error) {
    for (const frame of String(error.stack).split("\n    at ").slice(1)) {
      const [path, line] = frame.slice(frame.lastIndexOf("/") + 1 || frame.indexOf("(") + 1).split(":");
      if (path !== "dagsh" && Number(line) > 0) return [path, Number(line)];
    }
    return NOWHERE;
  }

  /** @type {Place} */
  const NOWHERE = ["", 0];

  /**
   * Ends the run with a line that starts with the actor's name.
   * @param {string} problem
   * @returns {never}
   */
  function mistake(problem, [file, line] = placeOf(new Error())) {
    mistaken ??= { problem, file, line, assertion: false };
    throw new Error(problem);
  }

  /**
   * Gives a mistake or a failed assertion back as a value. Any other exception stays one.
   * @type {(body: (...given: any[]) => unknown[]) => (...given: any[]) => unknown}
   */
  const guarded = (body) => (a, b, c, d) => {
    mistaken = asked = undefined;
    try {
      const result = body(a, b, c, d);
      return mistaken ?? result;
    } catch (error) {
      // An operation that was taken for its value is the likely cause.
      const earlier = mistaken ?? (asked && unyielded(asked));
      if (earlier) return earlier;
      if (!(error instanceof Error) || error.name !== "AssertionError") throw error;
      const [file, line] = placeOf(error);
      return { problem: error.message === "assertion failed" ? "" : error.message, file, line, assertion: true };
    }
  };

  /** @type {(operation: Asked) => Problem} */
  const unyielded = ([kind, , , , , , file, line]) => ({
    problem: `calls m.${KINDS[kind]} without yielding it; write (yield m.${KINDS[kind]}(...))`,
    file,
    line,
    assertion: false,
  });

  function requireNoneAsked() {
    if (!asked) return;
    const { problem, file, line } = unyielded(asked);
    mistake(problem, [file, line]);
  }

  /** @param {unknown} value */
  function shown(value) {
    if (typeof value === "function") return "a function";
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
    return typeof value === "string" ? JSON.stringify(value.slice(0, LONGEST_QUOTE)) : String(value);
  }

  /** @param {Function} code */
  function quoted(code) {
    const text = String(code).replace(/\s+/g, " ");
    return text.length > LONGEST_QUOTE ? "" : text;
  }

  /** @param {unknown} value */
  const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

  /**
   * @param {number} kind
   * @param {unknown} value
   */
  function integer(kind, value) {
    if (Number.isSafeInteger(value)) return Number(value) + 0;
    return mistake(`gives m.${KINDS[kind]} ${shown(value)}, but a cell holds an integer`);
  }

  /**
   * @param {number} kind
   * @param {any} given
   * @param {string[]} allowed
   */
  function order(kind, given, allowed, role = "its order") {
    if (given === undefined) return NO_ORDER;
    if (allowed.includes(given)) return ORDERS.indexOf(given);
    return mistake(`gives m.${KINDS[kind]} ${shown(given)} for ${role}; use one of ${allowed.join(", ")}`);
  }

  /**
   * @param {number} kind
   * @param {unknown[]} extra the arguments past the last that it takes
   * @param {unknown} cell
   * @param {unknown} [test]
   */
  function ask(kind, extra, cell, value = 0, given = NO_ORDER, expected = 0, onFailure = NO_ORDER, test) {
    requireNoneAsked();
    if (typeof cell !== "string") mistake(`gives m.${KINDS[kind]} ${shown(cell)} for the name of a cell`);
    for (let i = 0; i < extra.length; i++) {
      if (extra[i] !== undefined) mistake(`gives m.${KINDS[kind]} ${shown(extra[i])}, which is an argument too many`);
    }
    const place = (places[caller()] ??= placeOf(new Error()));
    return (asked = [kind, cell, value, expected, given, onFailure, place[0], place[1], test]);
  }

  /** @type {(kind: number) => (...given: any[]) => Asked} */
  const update =
    (kind) =>
    (cell, value, given, ...extra) =>
      ask(kind, extra, cell, integer(kind, value), order(kind, given, ATOMIC));

  /** @type {(kind: number) => (...given: any[]) => Asked} */
  const compare =
    (kind) =>
    (cell, expected, value, given, failure, ...extra) => {
      const onFailure = order(kind, failure, FOR_A_FAILURE, "its order on failure");
      return ask(kind, extra, cell, integer(kind, value), order(kind, given, ATOMIC), integer(kind, expected), onFailure);
    };

  /** @type {Record<string, (...given: any[]) => Asked>} */
  const operations = {
    load: (cell, given, ...extra) => ask(LOAD, extra, cell, 0, order(LOAD, given, FOR_A_LOAD)),
    store: (cell, value, given, ...extra) =>
      ask(STORE, extra, cell, integer(STORE, value), order(STORE, given, FOR_A_STORE)),
    fence: (given, ...extra) => ask(FENCE, extra, "", 0, order(FENCE, given, ATOMIC)),
    until(cell, test, given, ...extra) {
      if (typeof test !== "function") mistake(`gives m.until ${shown(test)} for a test, such as (v) => v === 1`);
      return ask(UNTIL, extra, cell, 0, order(UNTIL, given, FOR_A_LOAD), 0, NO_ORDER, test);
    },
    cas: compare(CAS),
    casWeak: compare(CAS_WEAK),
    exchange: update(EXCHANGE),
    add: update(ADD),
    or: update(OR),
    and: update(AND),
    lock: (cell, ...extra) => ask(LOCK, extra, cell),
    unlock: (cell, ...extra) => ask(UNLOCK, extra, cell),
    choose(count, ...extra) {
      if (!Number.isInteger(count) || count < 1 || count > MOST_CHOICES) {
        mistake(`gives m.choose ${shown(count)}, but it chooses among 1 to ${MOST_CHOICES} numbers`);
      }
      return ask(CHOOSE, extra, "", count);
    },
  };

  /**
   * Runs a generator to its next operation.
   * @param {Generator} generator
   * @param {unknown} [result]
   */
  function advance(generator, result) {
    const next = generator.next(result);
    if (next.done || next.value !== asked) requireNoneAsked();
    if (next.done) return [FINISH, next.value];
    if (asked) return [...asked, generator];
    const problem =
      typeof Object(next.value).next === "function"
        ? "yields a generator; call one with yield*"
        : `yields ${shown(next.value)}, which is no operation; yield one such as m.load("token")`;
    return mistake(problem, NOWHERE);
  }

  /**
   * What a condition or a test has returned: true, false, or undefined for nothing.
   * @param {unknown} answer
   */
  function truth(answer, verb = "returns") {
    requireNoneAsked();
    if (answer === undefined) return undefined;
    if (answer === null || ["boolean", "number", "bigint"].includes(typeof answer)) return Boolean(answer);
    return mistake(`${verb} ${shown(answer)}, not true or false`, NOWHERE);
  }

  /**
   * Names each cell of a value, which may be an array, and gives the same shape with the names in it.
   * @param {string} name
   * @param {unknown} value
   * @param {Record<string, number>} cells
   * @returns {CellShape}
   */
  function flatten(name, value, cells) {
    const elements = ArrayBuffer.isView(value) ? Array.from(/** @type {any} */ (value)) : value;
    if (Array.isArray(elements)) return Array.from(elements, (each, i) => flatten(`${name}[${i}]`, each, cells));
    if (!Number.isSafeInteger(value)) throw new TypeError(`the cell ${name} holds an integer, not ${shown(value)}`);
    if (name in cells) throw new TypeError(`two cells are named ${name}`);
    cells[name] = Number(value) + 0;
    return name;
  }

  /**
   * @param {string} name
   * @param {unknown} code
   */
  function condition(name, code) {
    if (typeof code !== "function") throw new TypeError(`${name} is a function of the cells, not ${shown(code)}`);
    return { code, text: quoted(code), takesResults: code.length >= 2 };
  }

  return {
    quoted,
    mistake,

    /**
     * Checks the argument of protocol(), and copies it.
     * @param {any} definition
     */
    prepare(definition) {
      if (!isTable(definition)) throw new TypeError("protocol takes an object, as in protocol({ cells, actors })");
      const unknown = Object.keys(definition).find((key) => !KEYS.includes(key));
      if (unknown) throw new TypeError(`protocol has no option ${unknown}; it takes ${KEYS.join(", ")}`);
      if (!isTable(definition.cells ?? {})) throw new TypeError("cells is an object, as in { token: 0 }");
      if (!isTable(definition.actors)) throw new TypeError("actors is an object, as in { *core(m) { ... } }");
      if (!isTable(definition.sometimes ?? {})) throw new TypeError("sometimes is an object, as in { full: (c) => ... }");
      const cells = Object.create(null);
      const shapes = Object.create(null);
      for (const [name, value] of Object.entries(definition.cells ?? {})) shapes[name] = flatten(name, value, cells);
      const actors = Object.entries(definition.actors).map(([name, code]) => {
        if (typeof code !== "function") throw new TypeError(`the actor ${name} is ${shown(code)}, not a generator`);
        return { name, code, m: { ...operations } };
      });
      const optional = (/** @type {string} */ key) =>
        definition[key] === undefined || definition[key] === null ? null : condition(key, definition[key]);
      return {
        memoryModel: String(definition.memoryModel ?? "sc"),
        cells,
        shapes,
        this: definition.actors,
        actors,
        always: optional("always"),
        finally: optional("finally"),
        sometimes: Object.entries(definition.sometimes ?? {}).map(([name, code]) => ({
          name,
          ...condition(`sometimes.${name}`, code),
        })),
      };
    },

    start: guarded((/** @type {Prepared} */ prepared, /** @type {number} */ actor) => {
      const { code, m } = prepared.actors[actor];
      const generator = Reflect.apply(code, prepared.this, [m]);
      if (typeof generator?.next !== "function" || !(Symbol.iterator in generator)) {
        mistake("is no generator; write it as *name(m) { ... }, with a star and without async", NOWHERE);
      }
      return advance(generator);
    }),

    /** Gives an empty array if the test of an until refuses the value. */
    resume: guarded((generator, /** @type {number} */ kind, /** @type {number} */ result, test) => {
      if (kind === UNTIL) {
        const passes = truth(test(result), "waits on a test that returns");
        if (passes === undefined) mistake("waits on a test that returns nothing; write it as (v) => v === 1", NOWHERE);
        if (!passes) return [];
      }
      if (kind === STORE || kind === FENCE || kind === LOCK || kind === UNLOCK) return advance(generator);
      return advance(generator, kind === CAS || kind === CAS_WEAK ? result === 1 : result);
    }),

    /** Gives a condition's answer in an array, which is empty if it returns nothing. */
    ask: guarded(
      (
        /** @type {Prepared} */ { shapes, actors },
        /** @type {Function} */ code,
        /** @type {(cell: string) => number} */ read,
        /** @type {ArrayLike<unknown> | null} */ returned,
      ) => {
        /** @type {(shape: CellShape) => unknown} */
        const valueOf = (shape) => (typeof shape === "string" ? read(shape) : shape.map(valueOf));
        const get = (/** @type {object} */ _, /** @type {string | symbol} */ cell) => {
          if (typeof cell === "symbol" || (cell === "toJSON" && !(cell in shapes))) return undefined;
          try {
            return valueOf(shapes[cell] ?? cell);
          } catch (error) {
            return mistake(`reads an ${/** @type {Error} */ (error).message}`);
          }
        };
        const set = () => mistake("cannot change a cell");
        const cells = new Proxy(shapes, { get, set, defineProperty: set, deleteProperty: set });
        const results = returned && Object.fromEntries(actors.map(({ name }, i) => [name, returned[i]]));
        const answer = truth(results ? code(cells, results) : code(cells));
        return answer === undefined ? [] : [answer];
      },
    ),

    newOperand: (/** @type {number[]} */ ...shape) =>
      Object.defineProperty(new Float64Array(shape.reduce((a, b) => a * b)), "shape", { value: shape }),

    runKernel: guarded(
      (
        /** @type {(call: object) => unknown} */ kernel,
        /** @type {number} */ block,
        /** @type {number} */ blocks,
        /** @type {ArrayLike<Float64Array>} */ operands,
      ) => {
        const given = Array.from(operands);
        const args = [...given];
        const result = kernel({ args, block, blocks });
        if (result instanceof Promise || typeof Object(result).next === "function") {
          mistake("must be a plain function, neither async nor a generator", NOWHERE);
        }
        const replaced = given.findIndex((operand, i) => operand !== args[i]);
        if (replaced >= 0) mistake(`replaces args[${replaced}]; change its elements, as set() does`, NOWHERE);
        return [];
      },
    ),
  };
});
