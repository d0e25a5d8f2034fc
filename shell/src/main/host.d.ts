// What HostFunctions.java offers to globals.js. Scripts never see it.

/** Gives null for a command that has no result. */
type HostCommand = (...given: unknown[]) => [json: string, text: () => string, hasManyDigits: boolean] | null;

interface Host {
  commands: Record<string, HostCommand>;
  args: ArrayLike<string>;
  /** As JSON, or empty. */
  defines: string;
  cwd(): string;
  random(): number;
  date(): number;
  elapsed(): number;
  load(name: "inspect.js"): (value: unknown) => string;
  write(text: string, toError: boolean): void;
  table(headings: string[], rows: string[][]): void;
  readFile(path: string): string;
  writeFile(path: string, text: string): void;
  protocol(definition: unknown): void;
  exit(status: number): never;
}

// What callbacks.js gives back to Callbacks.java.

/** The line is 0 if none is known. */
type Place = [file: string, line: number];

/** An operation that an actor has asked for. An order is -1 if none was given. */
type Asked = [
  kind: number,
  cell: string,
  value: number,
  expected: number,
  order: number,
  failureOrder: number,
  ...place: Place,
  test: unknown,
];

/** A failed assertion with its message, or a mistake in words that follow the name of whoever made it. */
interface Problem {
  problem: string;
  file: string;
  line: number;
  assertion: boolean;
}

/** A cell's name, or an array of cells. */
type CellShape = string | CellShape[];

/** The parts of a checked definition that callbacks.js gets back. */
interface Prepared {
  shapes: Record<string, CellShape>;
  this: object;
  actors: { name: string; code: Function; m: object }[];
}
