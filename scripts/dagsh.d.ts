// The globals of a dagsh script. To check a script against them, start it with
//   /// <reference path="path/to/dagsh.d.ts" />
// or list this file in a tsconfig.json.

// Settings

type Runtime = "hbg" | "tmr" | "host" | "host_build_graph" | "tensormap_and_ringbuffer";

type DefectName =
  | "erase-unconditional"
  | "partial-write-evicts"
  | "ready-while-building"
  | "missed-wakeup"
  | "wait-list-uninitialized"
  | "published-overwrites-completed"
  | "stage-before-fully-placed"
  | "doorbell-rung-twice"
  | "block-claim-not-atomic"
  | "cohort-rung-twice"
  | "cohort-routed-twice"
  | "cohort-half-gated"
  | "rendezvous-not-rechecked"
  | "drain-retry-aba"
  | "drain-ignores-exit"
  | "early-queue-spins-when-full"
  | "cluster-claim-unchecked"
  | "early-queue-stale-slot"
  | "cleanup-frees-slot-chain"
  | "edge-to-consumed-producer"
  | "ring-advance-lost"
  | "empty-heap-refuses"
  | "full-heap-looks-empty"
  | "retain-dropped"
  | "lookup-capped-at-16"
  | "failed-producer-forgotten";

type FaultKind =
  | "lost-dependency"
  | "premature-start"
  | "double-dispatch"
  | "double-doorbell"
  | "split-cohort"
  | "deadlock"
  | "livelock"
  | "out-of-bounds"
  | "uninitialized-read"
  | "use-after-free"
  | "heap-overlap"
  | "stale-slot"
  | "capacity"
  | "task-failed"
  | "data-race"
  | "assertion"
  | "invalid-argument";

/** One of these words, or text that is checked when the script runs, such as an argument. */
type Word<Known extends string> = Known | (string & {});

/** One value, or several. */
type Some<T> = T | readonly T[];

/** One size for all four rings of tmr, or one for each. */
type ByRing<Size> = Size | Size[];

/** As the options of a command, these hold for that call only. */
interface Settings {
  /** Kinds of fault that a search counts as ok. As an option, it adds to those of the scene. */
  allow?: Some<Word<FaultKind | "none">>;
  runtime?: Word<Runtime>;
  earlyDispatch?: Word<"on" | "off" | "all"> | boolean;
  pendingSlots?: Word<"on" | "off"> | boolean;
  /** Chips that each run the graph, from 1 to 64. */
  ranks?: number;
  clusters?: number;
  schedulers?: number;
  workers?: number;
  window?: ByRing<number> | string;
  /** Bytes, or a size such as "256MiB". */
  heap?: ByRing<number | string>;
  depPool?: ByRing<number> | string;
  hbgWindow?: number | "auto";
  earlyQueue?: number | "auto";
  defect?: Some<Word<DefectName | "none">>;
  /** Or a fill byte, such as "0xAA". */
  memory?: Word<"fresh" | "recycled">;
  /** For a protocol, in place of its script's own. */
  memoryModel?: Word<protocol.MemoryModel | "auto">;
  /** No setting, but given like one: what a SOURCE finds in `defines`. */
  define?: Defines;
  sanitize?: "off" | "memory";
  hazards?: "warn" | "ignore" | "fail";
  strategy?: Word<"portfolio" | "random" | "pct" | "pos" | "stall" | "jitter">;
  maxSteps?: number | "auto";
  /** Each cost is a time such as "300ns", or "auto". */
  costSubmit?: string;
  costDispatch?: string;
  costFirstDispatch?: string;
  costFurtherDispatch?: string;
  costLaunch?: string;
  costFirstLaunch?: string;
  costWarmLaunch?: string;
  costTurnaround?: string;
  costDoorbell?: string;
  costNotice?: string;
  costCollect?: string;
  costFirstCollect?: string;
  costFurtherCollect?: string;
  costRelease?: string;
  costRing?: string;
  costResolve?: string;
  costColdDispatch?: string;
  costColdCollect?: string;
}

type Defines = Record<string, string | number | boolean> | Some<string>;

/** From 2^53 on, a result has it as a string, which every command takes back. */
type Seed = number | bigint | string;

/** Settings in a result: each value as text, under the name that the command line uses. */
type SettingValues = Record<string, string>;

interface Varied {
  /** `{ clusters: [12, 24] }`, or as on the command line, `"clusters=12,24"`. */
  vary:
    | ({ [Name in Exclude<keyof Settings, "define">]?: readonly Settings[Name][] } & {
        define?: Record<string, readonly (string | number | boolean)[]>;
      })
    | Some<string>;
}

interface Rows<Result> {
  rows: (Result & { settings: SettingValues; defines?: Record<string, string> })[];
}

/** A script, a capture or a dump, by its path from the calling script. A command given one acts on it alone. */
type Source = string;

/** Changes settings. */
declare function set(settings: Settings): void;
declare function set(name: string, value: Some<string | number | boolean>): void;
/** Lists the settings, or one of them. */
declare function set(name?: string): SettingValues;

// Building a graph

/** A tensor's name, or a NumPy-style slice of it: "K[0:8, :]". */
type View = string;

interface TensorOptions {
  shape: readonly number[] | number | string;
  /** Default: "f32". */
  dtype?: string;
  /** A chip runtime neither looks it up nor inserts it. */
  manualDep?: boolean;
  /** Its values before the run, for kernels: one for each element in row-major order, or one for all. Default: 0. */
  data?: TensorData;
}

type TensorData = number | boolean | ArrayLike<number> | readonly TensorData[];

/** A copy of a view's elements, in row-major order. */
type KernelArgument = Float64Array & { readonly shape: readonly number[] };

/** Runs once for each block. `args` follow the task's tagged arguments, and what it changes in them is written back. */
type Kernel = (call: { args: KernelArgument[]; block: number; blocks: number }) => void;

/** Declares a buffer that exists before the run. */
declare function tensor(name: string, options: TensorOptions): void;

interface TaggedArguments {
  in?: Some<View>;
  inout?: Some<View>;
  out?: Some<View>;
  outExisting?: Some<View>;
  noDep?: Some<View>;
  /** A tensor that the runtime allocates: "T:256x256:f32". */
  alloc?: Some<string>;
}

type CoreShape = "aic" | "aiv" | "mix" | "dummy";

type PartialMix = "aic+aiv0" | "aic+aiv1" | "aiv0+aiv1";

/** A block takes these in the order of their keys. */
interface CounterUses {
  /** "sent" adds 1 on every peer, and "sent@1" on rank 1. */
  signal?: Some<string>;
  /** "sent:2" waits until every peer has added 2, and "sent@1:2" until rank 1 has. */
  wait?: Some<string>;
}

interface TaskOptions extends TaggedArguments, CounterUses {
  /** Tagged arguments in an exact order: `[{ in: "X" }, { out: "Y" }, { in: "Z" }]`. Signals and waits too. */
  args?: readonly (TaggedArguments & CounterUses)[];
  after?: Some<string>;
  on?: Word<CoreShape | PartialMix>;
  blocks?: number;
  syncStart?: boolean;
  earlyResolve?: boolean;
  /** A block's time in a timed run, such as "5us". */
  duration?: string;
  /** On host: a worker, or a group that starts together. */
  worker?: Some<number>;
  fails?: boolean;
  deferred?: boolean;
  /** Take out its edges from these tasks. In `edit`, a kernel stands for its tasks. */
  notAfter?: Some<string>;
  /** What `analyze`, `advise` and `edit` know it by, with other tasks of the same work. */
  kernelName?: string;
  waitsFor?: string;
  /** It exists only on these ranks. */
  rank?: Some<number>;
  barrier?: Word<"cores" | "blocks">;
  /** What a dispatch predicate reads. */
  if?: View;
  /** Its predicate is false. */
  skipped?: boolean;
  kernel?: Kernel;
}

/** Submits a task. */
declare function task(name: string, options?: TaskOptions): void;

/** Changes a task, or all the tasks of a kernel. `after` adds edges, and a tag replaces the one that its view had. */
declare function edit(taskOrKernel: string, options: EditOptions): void;

/** `duration` may also be a factor, such as "0.8x", for each block's own time. */
interface EditOptions extends TaskOptions {
  /** Take the task out. Its consumers wait for its producers. */
  remove?: boolean;
  /** Replace its view of a tensor with this part of it. */
  narrow?: Some<View>;
}

/** Has the orchestrator read a view, at this point of every run. It gives the script no value. */
declare function get(view: View): void;

/** Has the orchestrator write a view. */
declare function put(view: View): void;

interface ScopeOptions {
  /** On a chip, only `after` makes edges in it. */
  manual?: boolean;
}

/** Calls the function inside a new scope, which ends when the function returns or throws. */
declare function scope<T>(body: () => T, options?: ScopeOptions): T;
declare namespace scope {
  function begin(options?: ScopeOptions): void;
  function end(): void;
}

/** On host, starts a run with TensorMap keys of its own. */
declare function nextRun(): void;
/** A script adds to the workspace. A capture or a dump replaces it. */
declare function load(source: Source, options?: { define?: Defines }): void;
/** Runs another script on the same workspace. */
declare function run(file: string, ...args: (Some<string | number> | { define?: Defines })[]): void;
/** Takes back the last change that this script made. */
declare function undo(): void;
/** Empties the workspace, settings too. */
declare function reset(): void;

// The TensorMap

interface InRun {
  /** Counted from 0. Default: the current run. */
  run?: number;
}

interface MapEntries {
  entries: { tensor: string; view: View; task: string; run: number }[];
}

declare namespace map {
  function insert(view: View, options: InRun & { task: string }): void;
  /** The producers of a view, newest first. */
  function lookup(view: View, options?: InRun & Settings): { producers: string[] };
  function lookup(source: Source, view: View, options?: InRun & Settings): { producers: string[] };
  /** Erases one task's entries on a tensor, or without `task`, all of them. */
  function erase(tensor: string, options?: InRun & { task?: string }): void;
  function list(options?: Settings): MapEntries;
  function list(source: Source, options?: Settings): MapEntries;
}

// Looking at a graph

interface Edges {
  edges: { from: string; to: string; source: "explicit" | "creator" | "tensormap"; tensor: string | null }[];
}

declare function edges(options: EdgesOptions & { redundant: true }): RedundantEdges;
declare function edges(options?: EdgesOptions): Edges;
declare function edges(source: Source, options: EdgesOptions & { redundant: true }): RedundantEdges;
declare function edges(source: Source, options?: EdgesOptions): Edges;

interface EdgesOptions extends Settings {
  /** Only the edges into and out of this task, or the tasks of this kernel. */
  task?: string;
  /** Only those that a longer path orders too. */
  redundant?: boolean;
}

interface RedundantEdges {
  /** `path` is a longer way between the two. An edge is not `removable` if it keeps memory alive. */
  edges: (Edges["edges"][number] & { path: string[]; removable: boolean })[];
}

interface ShownTask {
  name: string;
  /** The kernel's name, in a capture that has a name map. */
  kernel: string | null;
  args: { tag: "in" | "inout" | "out" | "out-existing" | "no-dep" | "alloc"; view: View }[];
  after: string[];
  /** All that it has an edge from. */
  producers: string[];
  on: CoreShape;
  /** As `on`, but it tells a partial mix from a whole one. */
  cores: CoreShape | PartialMix;
  blocks: number;
  syncStart: boolean;
  earlyResolve: boolean;
  durationUs: number;
  workers: number[];
  fails: boolean;
  deferred: boolean;
  waitsFor: string | null;
  /** Its other options, such as signals and waits, as a command takes them. */
  options: { name: string; value: string }[];
}

interface Shown {
  settings: SettingValues;
  tensors: { name: string; shape: number[]; dtype: string; manualDep: boolean }[];
  tasks: ShownTask[];
}

declare function show(options?: Settings): Shown;
/** Only that task or kernel with its tensors, or that tensor with its tasks. An existing path is a source. */
declare function show(sourceOrName: string, options?: Settings): Shown;
declare function show(source: Source, name: string, options?: Settings): Shown;

interface RaceAccess {
  task: string;
  tag: "in" | "inout" | "out" | "out-existing";
  view: View;
}

/** The racing pairs of one kind, between two kernels, on one tensor. */
interface RaceGroup {
  /** False if the pairs are only unchecked. */
  hazard: boolean;
  /** Unchecked, but a read after a write where only one of the tasks is in a manual scope. */
  suspect: boolean;
  kind: "write-after-write" | "write-after-read" | "read-after-write";
  /** The earlier task's, then the later task's. */
  kernels: [string, string];
  tensor: string;
  pairs: number;
  example: { first: RaceAccess; second: RaceAccess; region: string };
  /** A command that orders the example: `edit(example.second.task, { after: example.first.task })`. */
  fix: string;
}

interface Checked {
  tasks: number;
  hazardPairs: number;
  uncheckedPairs: number;
  /** The unchecked pairs that are suspect. */
  suspectPairs: number;
  /** Unordered pairs that conflict only through a NO_DEP argument, taken as a read. */
  noDepPairs: number;
  /** Allocated tensors that are used after their creator's scope has ended, on tmr. */
  escapes: number;
  /** Promised edges that map edits remove, with no other path. */
  lostEdges: number;
  /** Allocated tensors that tmr may free under a task of a manual scope. */
  unretained: number;
  /** Unordered pairs whose overlap could not be decided. They make the check inconclusive. */
  undecidedPairs: number;
  /** Hazards, suspect pairs, and the other unchecked pairs; of each, the largest first. */
  groups: RaceGroup[];
  noDepGroups: RaceGroup[];
  details: CheckDetail[];
  waits: WaitFinding[];
  /** A way to hang that the check of the waits leaves out. */
  notLookedAt: string | null;
  /** With the option `fixes`: `edit` commands that order every pair that fails the check. */
  fixes?: string[];
}

/** A finding that is not a group of races. */
interface CheckDetail {
  kind: "lost-edge" | "escape" | "unretained" | "undecided";
  first: string;
  second: string;
  tensor: string;
  message: string;
  fix: string | null;
}

/** A way in which the graph's waits can hang, or are refused. */
interface WaitFinding {
  kind: "falls-short" | "needs-itself" | "starves" | "weak-cycle" | "barrier" | "invalid-argument";
  /** Whether it fails the check only under `strict`. */
  note: boolean;
  /** The waiting tasks. Each needs what the next can block, and the last the first. */
  cycle: string[];
  /** The tasks that they can block. */
  through: string[];
  ranks: number[];
  message: string;
  /** Alternatives, each a line of commands. */
  fixes: string[];
}

interface CheckOptions extends Settings {
  /** Unchecked pairs, NO_DEP pairs and unretained tensors fail the check too. */
  strict?: boolean;
  fixes?: boolean;
}

/** Finds the tasks that touch the same elements with no path between them. */
declare function check(options?: CheckOptions): Checked;
declare function check(source: Source, options?: CheckOptions): Checked;

/** An entry for each ring: four on tmr, and one on hbg. */
interface RingSizes<Entry = number> {
  window: Entry[];
  heap: Entry[];
  depPool: Entry[];
}

/** The least sizes that the real runtime accepts, and that fit every schedule. */
interface Sized extends RingSizes {
  /** Whether the graph fits the current settings. */
  fits: boolean;
  /** The most in use in a timed run that never waits for room. */
  peaks: RingSizes;
  /** The fixed limits that the graph passes. */
  limits: {
    limit: "arguments" | "producers" | "waiting" | "ready-queue" | "blocks" | "scope-depth" | "map" | "cohort";
    task: string | null;
    need: number;
    most: number;
  }[];
  runtime: Runtime;
  /** Whether the current sizes fit, but make the orchestrator wait in a timed run. */
  stalls: boolean;
  noStall: RingSizes;
  /** From which every larger heap fits too. Null if a capture does not show all its bytes. */
  safeHeap: number[] | null;
  /** Those that rest on what a capture does not record, and may be too small. */
  lowerBounds: (keyof RingSizes)[];
  /** The most is needed as `task` is submitted, for the tasks from `oldest` on. */
  responsible: RingSizes<{ need: number; task: string | null; oldest: string | null; scope: string | null }>;
  /** The lines that set the least sizes on the real runtime. */
  runtimeEnv: string[];
  notes: string[];
}

/** Says whether the graph fits the runtime's rings and pools, and gives the least sizes that would. */
declare function size(options?: Settings): Sized;
declare function size(source: Source, options?: Settings): Sized;

interface Verified {
  derived: number;
  /** Edges that the graph has, and inference does not give. */
  missing: number;
  /** Edges that inference gives, and the graph does not have. */
  extra: number;
  /** Buffers that were left out as manual-dep. */
  optedOut: number;
}

/** Compares a graph's TensorMap edges with those that its arguments give. */
declare function verify(options?: Settings): Verified;
declare function verify(source: Source, options?: Settings): Verified;

/** The parts of a span, which add up to it. */
interface Account {
  runningUs: number;
  /** Ready, with no core. */
  coreWaitUs: number;
  /** Launching, noticing, collecting and releasing. */
  runtimeUs: number;
  /** Not yet submitted. */
  submitUs: number;
}

/** Times count from the start of the span, and are null where the run does not tell. */
interface TaskStory {
  name: string;
  submittedUs: number | null;
  readyUs: number | null;
  placedUs: number | null;
  startUs: number | null;
  endUs: number | null;
  lastProducer: string | null;
  waitedFor: string;
  /** Why it was not staged early; null if it was. */
  notStaged: string | null;
}

interface AnalyzeOptions extends Settings {
  /** Also say when this task ran, and what it waited for. */
  task?: string;
}

interface Analysis {
  tasks: number;
  /** Pairs of tasks that an edge joins. */
  edges: number;
  /** Those of them that a longer path orders too. */
  redundantEdges: number;
  criticalPathUs: number;
  /** Null without a timing file. */
  measuredUs: number | null;
  /** Null if the timed run did not end well. */
  predictedUs: number | null;
  account: Account | null;
  /** Null without a timing file that has the schedulers' times. */
  measuredAccount: Account | null;
  kernels: { kernel: string; tasks: number; blocks: number; busyUs: number }[];
  /** Tasks of one kernel that a tensor makes run one after another. */
  chains: { kernel: string; tensor: string; tag: "INPUT" | "INOUT"; whole: boolean; tasks: number; us: number }[];
  runtime: Runtime;
  task: (TaskStory & { measured: TaskStory | null }) | null;
  /** Set if the capture's own run is predicted more than 5% off. */
  warning: string | null;
  /** Its kernels, the one with the most time on it first. */
  criticalPath: { kernel: string; tasks: number; us: number }[];
  /** `use` is the share of the predicted span, from 0 to 1, in which such a core runs a block. */
  cores: { type: "aic" | "aiv" | "worker"; count: number; busyUs: number; use: number | null }[];
  costs: { event: string; ns: number; measured: boolean }[];
  fault: Fault | null;
}

/** Says where the time of a run goes. */
declare function analyze(options: AnalyzeOptions & Varied): Rows<Analysis>;
declare function analyze(options?: AnalyzeOptions): Analysis;
declare function analyze(source: Source, options: AnalyzeOptions & Varied): Rows<Analysis>;
declare function analyze(source: Source, options?: AnalyzeOptions): Analysis;

interface Advice {
  /** Null if the timed run did not end well. */
  baselineUs: number | null;
  /** The largest gain first. `change` is a line that dagsh runs, and `interval` the 95% interval of the gain. */
  advice: {
    kind: "faster" | "early-resolve" | "edge" | "setting";
    change: string;
    gainUs: number;
    interval: [number, number];
  }[];
  /** How many changes were tried. */
  tried: number;
  runtime: Runtime;
  /** Set if the capture's own run is predicted more than 5% off. */
  warning: string | null;
  fault: Fault | null;
}

interface AdviseOptions extends Settings {
  /** Threads. Default: one for each core. */
  jobs?: number;
}

/** Tries single changes, and ranks them by what they gain. */
declare function advise(options?: AdviseOptions): Advice;
declare function advise(source: Source, options?: AdviseOptions): Advice;

interface AddedAndRemoved {
  added: number;
  removed: number;
}

interface Difference {
  tasks: AddedAndRemoved;
  /** Matched tasks whose options or views differ. */
  changedTasks: number;
  edges: AddedAndRemoved;
  /** Null unless both have their views. */
  hazards: AddedAndRemoved | null;
  /** Null for a timed run that did not end well. */
  spanUs: { before: number | null; after: number | null };
  /** Whether the spans and accounts are measured, and not predicted. */
  measured: boolean;
  account: { before: Account | null; after: Account | null };
  /** Those whose work for the cores differs, the largest change first. */
  kernels: { kernel: string; beforeUs: number; afterUs: number }[];
  warning: string | null;
}

/** Compares two captures or scripts, or one with the workspace. */
declare function diff(before: Source, options?: Settings): Difference;
declare function diff(before: Source, after: Source, options?: Settings): Difference;

type SaveFormat = "dagsh" | "deps" | "dot" | "perfetto" | "svg" | "html";

interface SaveOptions extends Settings {
  /** Default: by the file's extension. */
  format?: Word<SaveFormat>;
  /** For perfetto, svg and html: draw this run of a sweep, and not the last run. */
  seed?: Seed;
  /** For perfetto and svg: draw the run in the capture's timing file. */
  measured?: boolean;
  /** For dot: one node for each kernel. */
  byKernel?: boolean;
  /** For dot: only this task or kernel, its producers and its consumers. */
  around?: string;
}

/** Writes the graph, or the timeline of the last run, to a file. */
declare function save(file: string, options?: SaveOptions): { format: SaveFormat };
declare function save(source: Source, file: string, options?: SaveOptions): { format: SaveFormat };

// Running

interface Fault {
  kind: FaultKind;
  message: string;
  actor: string;
  step: number;
}

interface RunResult {
  status: "ok" | "fault" | "inconclusive";
  /** Null in a timed run. */
  seed: number | string | null;
  steps: number;
  /** Null in a seeded run. */
  makespanUs: number | null;
  tasks: { total: number; completed: number };
  /** Tasks with a block staged before their release. */
  earlyDispatched: number;
  fault: Fault | null;
}

interface DispatchOptions extends Settings {
  /** Makes that run of a sweep. Without it the run is timed. */
  seed?: Seed | null;
  /** If there is a fault, writes its dump to this file. */
  dump?: string;
}

/** Runs the graph once. */
declare function dispatch(options: DispatchOptions & Varied): Rows<RunResult>;
declare function dispatch(options?: DispatchOptions): RunResult;
declare function dispatch(source: Source, options: DispatchOptions & Varied): Rows<RunResult>;
declare function dispatch(source: Source, options?: DispatchOptions): RunResult;

/** The row of a scene that could not be loaded or run. */
interface BrokenScene {
  source: string;
  error: string;
}

interface SweepResult {
  /** In a row, the scene's file without its folder. */
  source?: string;
  error?: undefined;
  /** With `baseline`. */
  change?: "worse" | "better" | "same" | "new";
  /** While shards are missing: how many there are, and which of them it holds. */
  shardCount?: number;
  shards?: [first: number, last: number][];
  runs: number;
  failures: number;
  inconclusive: number;
  faults: { [Kind in FaultKind]?: number };
  firstFailingSeed: number | string | null;
  firstSeeds: { [Kind in FaultKind]?: number | string };
  /** Wilson's 95% interval for the failure rate. */
  rateInterval: [low: number, high: number];
  firstInconclusiveSeed: number | string | null;
  allow: FaultKind[];
  /** Runs that ended in an allowed fault. */
  allowed: number;
  version: 1;
  seeds: [first: number, last: number][];
  settings: SettingValues;
  graphHash: string;
}

interface SweepOptions extends Settings {
  /** Default: 1000, or with `for`, as many as fit. */
  runs?: number | bigint;
  /** The first seed. Default: 0. */
  seed?: Seed;
  jobs?: number;
  /** A time such as "30s". */
  for?: string;
  stopOnFault?: boolean;
  /** Writes the dump of the first failure to this file, or that of each failing row into this folder. */
  dump?: string;
  /** A file with an earlier result, which each row is compared with. */
  baseline?: string;
  /** One share of the seeds, such as "3/8". */
  shard?: string;
  /** Also prints each run's result, a line each. */
  jsonl?: boolean;
  /** A file for JUnit XML. */
  junit?: string;
}

/** Gives only the number of failures. */
interface Counted {
  count: true;
}

/** Runs many seeds, and counts the failures. */
declare function sweep(options: SweepOptions & Varied & Counted): number[];
declare function sweep(options: SweepOptions & Counted): number;
declare function sweep(options: SweepOptions & Varied): Rows<SweepResult>;
declare function sweep(options?: SweepOptions): SweepResult;
declare function sweep(source: Source, options: SweepOptions & Varied & Counted): number[];
declare function sweep(source: Source, options: SweepOptions & Counted): number;
declare function sweep(source: Source, options: SweepOptions & Varied): Rows<SweepResult>;
declare function sweep(source: Source, options?: SweepOptions): SweepResult;
/** With two sources or more, or a folder of scripts. */
declare function sweep(
  sources: readonly Source[],
  options?: SweepOptions & Partial<Varied>,
): { rows: (SweepResult | BrokenScene)[] };

/** Adds up files of sweep results. */
declare function merge(files: Some<string>, options: Counted & { baseline?: string }): number | number[];
declare function merge(files: Some<string>, options?: { baseline?: string }): SweepResult | Rows<SweepResult>;

interface ExploreResult {
  status: "proved" | "fault" | "inconclusive";
  /** The `sometimes` conditions that no schedule reaches. Any makes the status "inconclusive". */
  unreached: string[];
  states: number;
  fault: Fault | null;
  /** Why it is inconclusive. */
  cutOff: "max-states" | "max-memory" | "max-steps" | "message-cap" | "preemptions" | "unconfirmed-fault" | "interrupted" | null;
  /** In a search that was cut off: every schedule with at most so many preemptions was tried. */
  preemptions: number | null;
  /** The allowed kinds that some schedule ends in. */
  allowedFaults: FaultKind[];
  /** What a proof rests on. */
  assumes: string[];
}

interface ExploreOptions extends Settings {
  maxStates?: number | bigint;
  /** Try only the schedules that switch away from a running actor at most so many times. */
  preemptions?: number;
  /** Default: all cores. */
  jobs?: number;
  /** A size such as "4GiB". Default: "1GiB". */
  maxMemory?: string | number;
  /** A file for the dump, if there is a fault. */
  dump?: string;
}

/** Tries every schedule, for a fault or a proof that there is none. */
declare function explore(options: ExploreOptions & Varied): Rows<ExploreResult>;
declare function explore(options?: ExploreOptions): ExploreResult;
declare function explore(source: Source, options: ExploreOptions & Varied): Rows<ExploreResult>;
declare function explore(source: Source, options?: ExploreOptions): ExploreResult;

interface HuntOptions extends Settings {
  symptom?: "crash" | "hang" | "wrong-value";
  /** For each sweep. Default: 1000. */
  runs?: number;
}

interface Suspect {
  /** "none" for a fault of the graph's own. */
  defect: DefectName | "none";
  fault: FaultKind;
  /** The settings without which the fault stayed away. */
  needs: Record<string, string>;
  /** What was turned off, and the fault still came. */
  regardless: string[];
  seed: number;
}

/** Which of the known defects give a symptom on this scene. */
declare function hunt(options?: HuntOptions): { suspects: Suspect[] };
declare function hunt(source: Source, options?: HuntOptions): { suspects: Suspect[] };

/** Throws unless the last result was this. */
declare function expect(
  outcome: "ok" | "fault" | "inconclusive",
  kind?: FaultKind,
): { met: true; expected: string; actual: string };

interface DefectCard {
  name: DefectName;
  runtimes: Runtime[];
  /** The usual fault comes first. */
  faults: FaultKind[];
  /** A command script that builds its graph and settings, and sets no defect. */
  scene: string;
  /** The public report, such as "simpler#1480"; or "no report". */
  report: string;
  /** Whether it shipped, and what about it is inferred. */
  origin: string;
  /** What the correct runtime does. */
  rule: string;
  /** What the defect does instead. */
  change: string;
  /** What a scene must have for it to strike. */
  needs: string;
  /** An order of events that then breaks a promise. */
  failure: string;
}

/** The catalogue of historical bugs, or one entry of it. With `scene`, its text form is the scene alone. */
declare function defects(name?: Word<DefectName> | number | `simpler#${number}`, options?: { scene?: boolean }): { defects: DefectCard[] };

// Explaining a fault

/** Without a seed, a command looks into the last run, or into the dump that it is given. */
interface WhichRun extends Settings {
  /** Makes that run of a sweep, and looks into it. */
  seed?: Seed | null;
}

/** One step, in the runtime's words. */
interface Step {
  step: number;
  actor: string;
  /** The step's name, and the task that it is about. */
  action: string;
  events: string[];
  reads: string[];
  writes: string[];
}

interface StateTable {
  title: string;
  columns: string[];
  rows: string[][];
}

/** The content of a dump's file. docs/dump-format.md has the other keys. */
interface Dump extends RunResult {
  version: number;
  settings: SettingValues;
  actors: string[];
  /** For each step, its actor's place in `actors`. */
  choices: number[];
  state: StateTable[];
  lastSteps: Step[];
}

interface DumpOptions extends WhichRun {
  /** Writes the dump to this file. */
  output?: string;
  /** The text form keeps every row of a long table. */
  all?: boolean;
}

/** The state where a run stopped. After a sweep, that run is its first failure. */
declare function dump(options?: DumpOptions): Dump;
declare function dump(source: Source, options?: DumpOptions): Dump;

/** Runs a dump again. Throws if this version of dagsh would take any step differently. */
declare function replay(source?: Source, options?: Settings): RunResult;

interface RunSize {
  tasks: number;
  blocks: number;
  /** On the host, workers. */
  cores: number;
  steps: number;
  /** How often a step is by another actor than the step before it. */
  switches: number;
  ranks: number;
}

interface ShrinkOptions extends WhichRun {
  /** Writes the small run's dump to this file. */
  output?: string;
  /** Writes the small scene to this file, as a command script. */
  script?: string;
}

interface Shrunk {
  before: RunSize;
  after: RunSize;
  fault: Fault;
  /** A command script that builds the small scene; null for a protocol. */
  scene: string | null;
}

/** Cuts a failing run down while the same kind of fault remains. The small run becomes the last run. */
declare function shrink(options?: ShrinkOptions): Shrunk;
declare function shrink(source: Source, options?: ShrinkOptions): Shrunk;

interface WhyOptions extends WhichRun {
  /** At most this many steps. Default: 8. */
  steps?: number;
}

interface Explanation {
  /** In order. A read is stale if the step `changedAt` changed its cell, unseen by the reader. */
  steps: (Step & { stale: { read: string; changedAt: number }[]; unwritten: string[] })[];
  fault: Fault;
  /** The race that decided the run, with how often the fault follows from its order, and from the other. */
  turningPoint: { steps: [number, number]; share: number; swapped: number } | null;
  /** With a defect on and no turning point: the first step that differs from the run with none, and that run's step. */
  firstDifference: { step: number; instead: Step | null } | null;
}

/** The few steps that caused a run's fault. */
declare function why(options?: WhyOptions): Explanation;
declare function why(source: Source, options?: WhyOptions): Explanation;

interface TraceOptions extends WhichRun {
  actor?: Some<string>;
  task?: Some<string>;
  /** Only steps that read or write these cells or regions. */
  cell?: Some<string>;
  from?: number;
  to?: number;
  /** Keeps this many steps from the end. Default: 500, or all with `from`. */
  last?: number;
  /** Keeps the polls that changed nothing and saw nothing new. */
  all?: boolean;
}

interface Trace {
  steps: Step[];
  /** How many more steps passed the filters, before these. */
  earlier: number;
  /** How many polls were left out. */
  polls: number;
  fault: Fault | null;
}

/** A run's steps. */
declare function trace(options?: TraceOptions): Trace;
declare function trace(source: Source, options?: TraceOptions): Trace;

// The debugger

interface DebugStop {
  /** How many steps the run has taken. */
  step: number;
  stopped: "done" | "breakpoint" | "asleep" | "parked" | "ended";
  breakpoint: number | null;
  /** The steps that this call took; at most the last 100. */
  taken: Step[];
  next: { actor: string; action: string } | null;
  /** The actors that can step, parked or not. */
  awake: string[];
  parked: string[];
  /** Null until the run is over. */
  result: RunResult | null;
}

interface BreakOptions {
  actor?: string;
  task?: string;
  /** A cell or region that the step changes. */
  write?: string;
  /** Removes the breakpoint of this number. */
  delete?: number;
  /** Removes all earlier breakpoints. */
  clear?: boolean;
}

interface Breakpoints {
  breakpoints: { number: number; stops: string }[];
}

/** Steps through the last run, or with none, through the workspace's scene. */
declare const debug: {
  step(count?: number | { alternative?: number }): DebugStop;
  step(actor: string, count?: number | { alternative?: number }): DebugStop;
  /** With an actor, it alone steps, until it sleeps. */
  continue(actor?: string): DebugStop;
  back(count?: number | { all?: boolean }): DebugStop;
  /** With a step's name, `continue` stops before that step, and otherwise after it. */
  break(step: string, options?: BreakOptions): Breakpoints;
  break(options?: BreakOptions): Breakpoints;
  park(...actors: string[]): { parked: string[] };
  /** With no actor, releases all. */
  release(...actors: string[]): { parked: string[] };
  /** The value of a cell, of each cell of a region, or of each under a prefix, by the cell's name. */
  print(cell: string, options?: { all?: boolean }): { cells: Record<string, string> };
  print(options?: { all?: boolean }): { state: StateTable[] };
};

// Splitting kernels

/** A rule for whether a load may be recomputed after a write. Only `any-write` and `exact` are sound. */
type Guard = "any-write" | "alias" | "eager" | "exact";

type SplitReason =
  | "unsupported"
  | "concurrent-region"
  | "single-construct"
  | "shared-local"
  | "copied-effect"
  | "clobbered-load"
  | "too-costly"
  | "same-buffer";

interface SplitOptions {
  /** Only the kernels of this name. */
  kernel?: string;
  /** Default `exact`. */
  guard?: Word<Guard>;
  /** Values for the settings that `qd.static` asks about, as `"cfg.sleeping=true"` or `{"cfg.sleeping": true}`. */
  define?: Some<string> | Record<string, boolean | number | string>;
  /** Folders to import from, besides a file's own package. */
  path?: Some<string>;
  /** Arrays that the caller passes one buffer for, as `"src=dst"`. */
  same?: string | string[];
  /** An older version of the file or folder, whose constructs count as cached. */
  against?: string;
  /** Runs each split and its whole kernel, and compares the results. */
  verify?: boolean;
  /** Adds a task for each construct to the graph. */
  load?: boolean;
}

interface KernelOutcome {
  constructs: number;
  /** Null unless the decision is `whole`. */
  reason: SplitReason | null;
  /** Null without `verify`, for a whole kernel, and when a run cannot finish. */
  verified: boolean | null;
  cacheHits: number;
  detail: string;
}

interface KernelCase extends KernelOutcome {
  /** The conditions that this case assumes. Each can be given to `define` as it is. */
  settings: Record<string, boolean>;
  decision: "split" | "whole";
}

interface KernelDecision extends KernelOutcome {
  name: string;
  file: string;
  /** `depends` if it splits under some settings and not under others. */
  decision: "split" | "whole" | "depends";
  /** The pairs of arrays that a split takes to be separate buffers. */
  assumesDistinct: [string, string][];
  /** Empty unless its top level hangs on settings that `define` does not give. */
  cases: KernelCase[];
}

interface GuardDifference {
  name: string;
  file: string;
  decisions: { [Name in Guard]?: KernelDecision["decision"] };
  guards: { [Name in Guard]?: KernelDecision };
}

/** Lists the Quadrants kernels whose decision differs between guards. */
declare function split(
  files: Some<string>,
  options: SplitOptions & { vary: string | { guard: readonly Guard[] } },
): { kernels: GuardDifference[]; compared: number; skipped: string[] };
/** Says whether each Quadrants kernel in Python files or folders splits into cached constructs, and if not, why. */
declare function split(files: Some<string>, options?: SplitOptions): { kernels: KernelDecision[]; skipped: string[] };

/** The values that the last run left in a view, in row-major order. With `seed`, those of that run of a sweep. */
declare function read(view: View, options?: Settings & { seed?: Seed }): number[];
declare function read(source: string, view: View, options?: Settings & { seed?: Seed }): number[];

// Your own protocol

declare namespace protocol {
  /** One step on shared memory. It happens when the actor yields it. */
  interface Operation {
    readonly isOperation: true;
  }

  type MemoryModel = "sc" | "tso" | "pso" | "c11";
  /** As in C++. Under c11 the default is "seq_cst". */
  type Order = "relaxed" | "acquire" | "release" | "acq_rel" | "seq_cst";
  type LoadOrder = "relaxed" | "acquire" | "seq_cst";
  type StoreOrder = "relaxed" | "release" | "seq_cst";

  /** Cells hold integers. An element of an array of cells is named as in "slot[2]". */
  interface Memory {
    /** Yields the value. The order "plain" is for a cell that is not atomic. */
    load(cell: string, order?: LoadOrder | "plain"): Operation;
    store(cell: string, value: number, order?: StoreOrder | "plain"): Operation;
    fence(order?: Order): Operation;
    /** Sleeps until the cell's value passes the test, and yields that value. */
    until(cell: string, test: (value: number) => boolean | number, order?: LoadOrder | "plain"): Operation;
    /** Yields whether the cell held `expected`, and so took the value. */
    cas(cell: string, expected: number, value: number, order?: Order, onFailure?: LoadOrder): Operation;
    /** The same, but it may fail for no reason. */
    casWeak(cell: string, expected: number, value: number, order?: Order, onFailure?: LoadOrder): Operation;
    /** Yields the old value, as `add`, `or` and `and` do. */
    exchange(cell: string, value: number, order?: Order): Operation;
    add(cell: string, amount: number, order?: Order): Operation;
    or(cell: string, bits: number, order?: Order): Operation;
    and(cell: string, bits: number, order?: Order): Operation;
    /** Sleeps until the cell is 0, and makes it 1. */
    lock(cell: string): Operation;
    /** Makes the cell 0. It is a fault unless this actor locked it. */
    unlock(cell: string): Operation;
    /** Yields any of 0 to `count` - 1. */
    choose(count: number): Operation;
  }

  /** An actor's code, or a part of it to call with `yield*`. */
  type Steps<Result = void> = Generator<Operation, Result, any>;

  /** A cell's first value, or an array of cells. */
  type First = number | readonly First[];
  type Values<Cells> = { readonly [Name in keyof Cells]: Cells[Name] extends number ? number : Values<Cells[Name]> };
}

/** Puts a model of your own protocol in the graph's place. `always` and `finally` may assert instead of answering. */
declare function protocol<Cells extends Record<string, protocol.First>>(definition: {
  /** Default: "sc". */
  memoryModel?: Word<protocol.MemoryModel>;
  cells?: Cells;
  actors: Record<string, (m: protocol.Memory) => protocol.Steps<unknown>>;
  /** Checked at the start, and whenever a change reaches memory. */
  always?: (cells: protocol.Values<Cells>) => boolean | number | void;
  /** Checked when every actor has returned. `results` has what each returned, by its name. */
  finally?: (cells: protocol.Values<Cells>, results: Record<string, any>) => boolean | number | void;
  /** Each must hold at some time in some schedule, or there is no proof. */
  sometimes?: Record<string, (cells: protocol.Values<Cells>) => boolean | number>;
}): void;

// The host

/** The words after the script's name. */
declare const args: string[];
/** The text of each `-D NAME=VALUE`, by its name. */
declare const defines: Record<string, string | undefined>;
/** The working directory. Relative paths start from the script's own folder instead. */
declare const cwd: string;

/** Writes a line to standard output: strings as they are, and other values readably. */
declare function print(...values: unknown[]): void;
/** The text that a command prints for this result. Any other value comes out as `print` would write it. */
declare function format(value: unknown): string;
/** `warn` and `error` write to standard error, and the others to standard output. */
declare const console: Record<"log" | "info" | "debug" | "warn" | "error", (...values: unknown[]) => void> & {
  /** Prints objects as rows, with a column for each key. */
  table(rows: readonly unknown[]): void;
};
declare const performance: { now(): number };

declare function assert(condition: unknown, message?: string): asserts condition;
/** Ends the script at once. No `catch` or `finally` runs. */
declare function exit(status?: number): never;
declare function readFile(path: string): string;
/** Writes the whole file, or leaves the old one as it was. */
declare function writeFile(path: string, text: string): void;
declare function help(...command: string[]): { text: string };

interface ImportMeta {
  url: string;
}
