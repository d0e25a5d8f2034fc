// Runs the actors of protocols, and the kernels of tasks, for Callbacks.java. Only the generators are driven from here:
// what their operations do is in Java.
(() => {
  "use strict";
  /** In the order of Operation.Kind. */
  const KINDS = ["load", "store", "fence", "until", "cas", "exchange", "add", "or", "and", "lock", "unlock"];
  const [LOAD, STORE, FENCE, UNTIL, CAS, EXCHANGE, ADD, OR, AND, LOCK, UNLOCK] = KINDS.keys();
  const KEYS = ["memoryModel", "cells", "actors", "always", "finally"];
  const LONGEST_QUOTE = 80;

  /** Whether a user's code is running as part of a run. */
  let inside = false;
  /** @type {Problem | undefined} its first mistake, which stands even if the code catches the error */
  let mistaken;

  /**
   * The innermost line of the user's code in an error's stack.
   * @param {Error} error
   * @returns {Place | null}
   */
  function placeOf(error) {
    for (const frame of String(error.stack).split("\n    at ").slice(1)) {
      const [path, line] = frame.slice(frame.lastIndexOf("/") + 1 || frame.indexOf("(") + 1).split(":");
      if (path !== "dagsh" && Number(line) > 0) return [path, Number(line)];
    }
    return null;
  }

  /**
   * Ends the run with a line that starts with the actor's name.
   * @param {string} problem
   * @returns {never}
   */
  function mistake(problem, place = placeOf(new Error())) {
    mistaken ??= { problem, place, assertion: false };
    throw new Error(problem);
  }

  /**
   * Gives a mistake or a failed assertion back as a value. Any other exception stays one.
   * @type {(body: (...given: any[]) => unknown) => (...given: any[]) => unknown}
   */
  const guarded = (body) => (a, b, c, d) => {
    inside = true;
    mistaken = undefined;
    try {
      const result = body(a, b, c, d);
      return mistaken ?? result;
    } catch (error) {
      if (mistaken) return mistaken;
      if (!(error instanceof Error) || error.name !== "AssertionError") throw error;
      const problem = error.message === "assertion failed" ? "" : error.message;
      return { problem, place: placeOf(error), assertion: true };
    } finally {
      inside = false;
    }
  };

  const { random } = Math;
  Math.random = () => {
    if (inside) mistake("is not deterministic: it calls Math.random, but a run must follow from its seed alone");
    return random();
  };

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
   * Starts an actor.
   * @param {(m: object) => any} code
   */
  function start(code) {
    /** @type {Asked | undefined} */
    let asked;
    /** @type {(value: number) => unknown} */
    let test;
    /** @type {Generator | undefined} */
    let generator;
    let describe = false;

    /** @param {Asked} operation */
    const forgotten = ([kind, , , , , place]) =>
      mistake(`calls m.${KINDS[kind]} without yielding it; write (yield m.${KINDS[kind]}(...))`, place ?? undefined);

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
     * @param {unknown} cell
     */
    function ask(kind, cell, value = 0, expected = 0, text = "") {
      if (asked) forgotten(asked);
      if (typeof cell !== "string") mistake(`gives m.${KINDS[kind]} ${shown(cell)} for the name of a cell`);
      asked = [kind, cell, value, expected, text, describe ? placeOf(new Error()) : null];
      return asked;
    }

    /** @type {Record<string, (...given: any[]) => unknown>} */
    const m = {
      load: (cell) => ask(LOAD, cell),
      store: (cell, value) => ask(STORE, cell, integer(STORE, value)),
      fence: () => ask(FENCE, ""),
      until(cell, given) {
        if (typeof given !== "function") mistake(`gives m.until ${shown(given)} for a test, such as (v) => v === 1`);
        test = given;
        return ask(UNTIL, cell, 0, 0, describe ? quoted(given) : "");
      },
      cas: (cell, expected, value) => ask(CAS, cell, integer(CAS, value), integer(CAS, expected)),
      exchange: (cell, value) => ask(EXCHANGE, cell, integer(EXCHANGE, value)),
      add: (cell, value) => ask(ADD, cell, integer(ADD, value)),
      or: (cell, value) => ask(OR, cell, integer(OR, value)),
      and: (cell, value) => ask(AND, cell, integer(AND, value)),
      lock: (cell) => ask(LOCK, cell),
      unlock: (cell) => ask(UNLOCK, cell),
    };

    /** @param {number} result */
    function advance(result) {
      const kind = asked?.[0];
      asked = undefined;
      if (!generator) {
        generator = /** @type {Generator} */ (code(m));
        if (typeof generator?.next !== "function" || !(Symbol.iterator in generator)) {
          mistake("is no generator; write it as *name(m) { ... }, with a star and without async", null);
        }
      }
      if (kind === STORE || kind === FENCE || kind === LOCK || kind === UNLOCK) return generator.next();
      return generator.next(kind === CAS ? result === 1 : result);
    }

    /**
     * @param {number} result
     * @param {boolean} wanted
     */
    function resume(result, wanted) {
      describe = wanted;
      let next;
      try {
        next = advance(result);
      } catch (error) {
        // An operation that was taken for its value is the likely cause.
        if (asked && !mistaken) forgotten(asked);
        throw error;
      }
      if (asked && (next.done || next.value !== asked)) forgotten(asked);
      if (next.done || asked) return asked ?? null;
      const inner = typeof Object(next.value).next === "function";
      const problem = inner
        ? "yields a generator; call one with yield*"
        : `yields ${shown(next.value)}, which is no operation; yield one such as m.load("token")`;
      return mistake(problem, null);
    }

    /** @param {number} value */
    function accepts(value) {
      const answer = test(value);
      if (answer === undefined) mistake("waits on a test that returns nothing; write it as (v) => v === 1", asked?.[5]);
      return Boolean(answer);
    }

    return [guarded(resume), guarded(accepts)];
  }

  /**
   * @param {string} key
   * @param {unknown} code
   * @param {Record<string, number>} cells
   */
  function condition(key, code, cells) {
    if (code === undefined || code === null) return null;
    if (typeof code !== "function") throw new TypeError(`${key} is a function of the cells, not ${shown(code)}`);
    // One that calls nothing cannot be asserting, so it must answer.
    const mayAssert = /\{[^]*[\w$]\(/.test(String(code));
    const holds = (/** @type {(cell: string) => number} */ read) => {
      const get = (/** @type {object} */ _, /** @type {string | symbol} */ cell) => {
        if (typeof cell === "symbol" || (cell === "toJSON" && !(cell in cells))) return undefined;
        try {
          return read(cell);
        } catch (error) {
          return mistake(`reads an ${/** @type {Error} */ (error).message}`);
        }
      };
      const answer = code(new Proxy(cells, { get, set: () => mistake("cannot change a cell") }));
      if (answer === undefined && !mayAssert) mistake("returns nothing; return whether it holds", null);
      if (typeof answer === "object" && answer !== null) mistake(`returns ${shown(answer)}, not true or false`, null);
      return answer === undefined || Boolean(answer);
    };
    return { holds: guarded(holds), text: quoted(code), closed: namesOnlyItsParameter(code) };
  }

  /**
   * Whether it is plain from a function's text that it uses no variable from outside. When in doubt, no.
   * @param {Function} code
   */
  function namesOnlyItsParameter(code) {
    const text = String(code).replace(/"[^"\\\n]*"/g, "");
    const names = (/** @type {string} */ part) => part.match(/(?<![\w$]|[^.]\.)[^\s!-#%-@[-^`{-~][\w$]*/g) ?? [];
    const known = [...names(text.slice(0, text.search(/=>|\)/))), "return", "if", "true", "false", "assert", "Math"];
    return names(text).every((name) => known.includes(name));
  }

  return {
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
      const cells = Object.assign(Object.create(null), definition.cells);
      for (const [name, value] of Object.entries(cells)) {
        if (!Number.isSafeInteger(value)) throw new TypeError(`the cell ${name} holds an integer, not ${shown(value)}`);
        cells[name] += 0;
      }
      const actors = Object.create(null);
      for (const [name, code] of Object.entries(definition.actors)) {
        if (typeof code !== "function") throw new TypeError(`the actor ${name} is ${shown(code)}, not a generator`);
        actors[name] = () => start(code.bind(definition.actors));
      }
      return {
        memoryModel: String(definition.memoryModel ?? "sc"),
        cells,
        actors,
        always: condition("always", definition.always, cells),
        finally: condition("finally", definition.finally, cells),
      };
    },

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
          mistake("must be a plain function, neither async nor a generator", null);
        }
        const replaced = given.findIndex((operand, i) => operand !== args[i]);
        if (replaced >= 0) mistake(`replaces args[${replaced}]; change its elements, as set() does`, null);
        return null;
      },
    ),
  };
})();
