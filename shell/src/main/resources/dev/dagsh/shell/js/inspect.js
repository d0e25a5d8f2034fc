// Writes any value so that a person can read it: on one line if that is short, and else indented.
// Like globals.js, it has no literal of a regular expression.
(() => {
  "use strict";

  const WIDTH = 76;
  const MOST_ITEMS = 100;
  const MOST_LEVELS = 6;

  /** @param {string} key */
  const keyText = (key) => (RegExp("^[A-Za-z_$][\\w$]*$").test(key) ? key : JSON.stringify(key));

  /**
   * @template T
   * @param {Iterable<T>} items
   * @param {number} count
   * @param {(item: T) => string} write
   */
  function firstOf(items, count, write) {
    const parts = [];
    for (const item of items) {
      if (parts.length === MOST_ITEMS) return [...parts, `... ${count - MOST_ITEMS} more`];
      parts.push(write(item));
    }
    return parts;
  }

  /**
   * Short parts share lines, as the numbers of a long array should. Longer ones get a line each.
   * @param {string} open
   * @param {string[]} parts
   * @param {string} close
   * @param {number} level
   */
  function enclose(open, parts, close, level) {
    const pad = close === "}" && parts.length > 0 ? " " : "";
    const flat = open + pad + parts.join(", ") + pad + close;
    if (flat.length + 2 * level <= WIDTH && !flat.includes("\n")) return flat;
    const packed = close === "]" && parts.every((part) => part.length <= 16);
    /** @type {string[]} */
    const lines = [];
    for (const part of parts) {
      const last = lines.length - 1;
      if (packed && last >= 0 && lines[last].length + part.length + 2 * level + 4 <= WIDTH) lines[last] += `, ${part}`;
      else lines.push(part);
    }
    return `${open}\n  ${lines.join(",\n").replaceAll("\n", "\n  ")}\n${close}`;
  }

  /**
   * @param {any} value
   * @param {object[]} outer the objects that hold it
   * @returns {string}
   */
  function inspect(value, outer) {
    if (typeof value === "string") return JSON.stringify(value);
    if (typeof value === "bigint") return `${value}n`;
    if (typeof value === "function") return value.name ? `[Function ${value.name}]` : "[Function]";
    if (typeof value !== "object" || value === null) return String(value);
    if (value instanceof Error || value instanceof RegExp) return String(value);
    if (value instanceof Date) return value.toJSON() ?? "Invalid Date";
    if (value instanceof Promise) return "[Promise]";
    if (outer.includes(value)) return "[Circular]";
    if (outer.length === MOST_LEVELS) return Array.isArray(value) ? "[Array]" : "[Object]";

    const level = outer.length;
    const inner = (/** @type {unknown} */ item) => inspect(item, [...outer, value]);
    if (value instanceof Map) {
      return enclose("Map {", firstOf(value, value.size, ([k, v]) => `${inner(k)} => ${inner(v)}`), "}", level);
    }
    if (value instanceof Set) return enclose("Set {", firstOf(value, value.size, inner), "}", level);
    if (Array.isArray(value) || (ArrayBuffer.isView(value) && !(value instanceof DataView))) {
      const items = /** @type {unknown[]} */ (value);
      return enclose("[", firstOf(items, items.length, inner), "]", level);
    }
    const keys = Object.keys(value);
    return enclose("{", firstOf(keys, keys.length, (key) => `${keyText(key)}: ${inner(value[key])}`), "}", level);
  }

  return (/** @type {unknown} */ value) => inspect(value, []);
})();
