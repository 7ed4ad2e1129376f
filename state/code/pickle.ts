import { Unreadable } from "./unreadable";

// Follows a pickle's instructions to learn how its values nest. It imports nothing and calls nothing.

export interface Value {
  readonly kind: "text" | "bytes" | "global" | "container" | "other";
  /** The text, or a global's "module.name". */
  readonly text?: string;
  /** A tuple's members. */
  readonly items?: readonly Value[];
  /** The first value that it was put in, and under which key. */
  owner?: Value;
  key?: string;
  /** How many members a tuple, list or set has, and whether one of them is text or holds some. */
  size?: number;
  holdsText?: boolean;
}

export interface Call {
  /** As "module.name". */
  readonly callee: string;
  readonly args: readonly Value[];
  readonly result: Value;
}

export interface Pickle {
  readonly texts: Value[];
  readonly calls: Call[];
  readonly sets: Value[];
  /** The object that was pickled. */
  readonly root?: Value;
}

const MOST_INSTRUCTIONS = 5_000_000;

const MOST_CONTAINERS = 1_000_000;

const PROTO = 0x80;
const STOP = 0x2e;
const NEWEST_PROTOCOL = 5;

/** Reads protocols 2 to 5. Throws `Unreadable` for anything else. */
export function readPickle(bytes: Buffer): Pickle {
  if (bytes[0] !== PROTO || (bytes[1] ?? Infinity) > NEWEST_PROTOCOL)
    throw new Unreadable("it is not a Python pickle of protocol 2 to 5");
  const machine = new Machine(bytes);
  for (let count = 0; count < MOST_INSTRUCTIONS; count++) {
    const opcode = machine.integer(1);
    if (opcode === STOP) return { ...machine.pickle, root: machine.stack.at(-1) };
    (INSTRUCTIONS[opcode] ?? damaged)(machine);
  }
  throw new Unreadable("its pickle has more than 5 million instructions");
}

function damaged(): never {
  throw new Unreadable("its pickle is damaged or cut short");
}

const OTHER: Value = { kind: "other" };

class Machine {
  readonly pickle: Pickle = { texts: [], calls: [], sets: [] };
  readonly memo = new Map<number, Value>();
  readonly stack: Value[] = [];
  readonly marks: number[] = [];
  private position = 0;
  private containers = 0;

  constructor(private readonly bytes: Buffer) {}

  skip(length: number): number {
    if (length > this.bytes.length - this.position) damaged();
    this.position += length;
    return this.position - length;
  }

  integer(size: 1 | 4 | 8): number {
    const start = this.skip(size);
    return size === 8 ? Number(this.bytes.readBigUInt64LE(start)) : this.bytes.readUIntLE(start, size);
  }

  string(length: number): string {
    const start = this.skip(length);
    return this.bytes.toString("utf8", start, start + length);
  }

  line(): string {
    const end = this.bytes.indexOf("\n", this.position);
    return end < 0 ? damaged() : this.string(end - this.position + 1).slice(0, -1);
  }

  push(value: Value): void {
    this.stack.push(value);
  }

  newContainer(items?: readonly Value[]): Value {
    if (++this.containers > MOST_CONTAINERS)
      throw new Unreadable("its pickle has more than a million objects");
    return { kind: "container", items };
  }

  pop(count: number): Value[] {
    return count > this.stack.length ? damaged() : this.stack.splice(this.stack.length - count);
  }

  popToMark(): Value[] {
    return this.stack.splice(this.marks.pop() ?? damaged());
  }

  get top(): Value {
    return this.stack.at(-1) ?? damaged();
  }
}

type Instruction = (machine: Machine) => void;

const scalar =
  (size: number): Instruction =>
  (machine) => {
    machine.skip(size);
    machine.push(OTHER);
  };

const long =
  (lengthSize: 1 | 4): Instruction =>
  (machine) =>
    scalar(machine.integer(lengthSize))(machine);

const string =
  (kind: "text" | "bytes", lengthSize: 1 | 4 | 8): Instruction =>
  (machine) => {
    const value = { kind, text: machine.string(machine.integer(lengthSize)) };
    machine.pickle.texts.push(value);
    machine.push(value);
  };

const container =
  (take: (machine: Machine) => Value[]): Instruction =>
  (machine) => {
    const items = take(machine);
    const value = machine.newContainer(items);
    for (const item of items) addMember(value, item);
    machine.push(value);
  };

const set =
  (take: (machine: Machine) => Value[]): Instruction =>
  (machine) => {
    container(take)(machine);
    machine.pickle.sets.push(machine.top);
  };

const append =
  (take: (machine: Machine) => Value[]): Instruction =>
  (machine) => {
    for (const item of take(machine)) addMember(machine.top, item);
  };

const setItems =
  (take: (machine: Machine) => Value[]): Instruction =>
  (machine) => {
    take(machine).forEach((item, index, items) =>
      own(machine.top, item, index % 2 === 1 ? items[index - 1]?.text : undefined),
    );
  };

const call =
  (operands: number): Instruction =>
  (machine) => {
    const [callee, args = OTHER] = machine.pop(operands);
    // This is how dill names the built-in classes in old protocols.
    if (callee?.text === "dill._dill._load_type")
      return pushGlobal(machine, "builtins", args.items?.[0]?.text);
    const result = machine.newContainer();
    own(result, args);
    if (callee?.kind === "global")
      machine.pickle.calls.push({ callee: callee.text ?? "", args: args.items ?? [], result });
    machine.push(result);
  };

function pushGlobal(machine: Machine, module = "", name = ""): void {
  machine.push({ kind: "global", text: `${module.slice(0, 80)}.${name.slice(0, 80)}` });
}

function addMember(owner: Value, item: Value): void {
  if (owner === OTHER) return;
  own(owner, item);
  owner.size = (owner.size ?? 0) + 1;
  if (item.kind === "text" || item.kind === "bytes" || item.holdsText) owner.holdsText = true;
}

function own(owner: Value, item: Value, key?: string): void {
  if (item === OTHER || item.key !== undefined || (item.owner !== undefined && key === undefined)) return;
  item.owner = owner;
  item.key = key;
}

const toMark = (machine: Machine): Value[] => machine.popToMark();
const last =
  (count: number) =>
  (machine: Machine): Value[] =>
    machine.pop(count);
const put =
  (size: 1 | 4): Instruction =>
  (machine) =>
    machine.memo.set(machine.integer(size), machine.top);
const get =
  (size: 1 | 4): Instruction =>
  (machine) =>
    machine.push(machine.memo.get(machine.integer(size)) ?? damaged());

/** By opcode, with the names that Python's pickletools gives them. */
const INSTRUCTIONS: Readonly<Record<number, Instruction>> = {
  0x80: (machine) => machine.skip(1), // PROTO
  0x95: (machine) => machine.skip(8), // FRAME
  0x28: (machine) => machine.marks.push(machine.stack.length), // MARK
  0x30: last(1), // POP
  0x31: toMark, // POP_MARK
  0x32: (machine) => machine.push(machine.top), // DUP

  0x4e: scalar(0), // NONE
  0x88: scalar(0), // NEWTRUE
  0x89: scalar(0), // NEWFALSE
  0x4b: scalar(1), // BININT1
  0x4d: scalar(2), // BININT2
  0x4a: scalar(4), // BININT
  0x47: scalar(8), // BINFLOAT
  0x82: scalar(1), // EXT1
  0x83: scalar(2), // EXT2
  0x84: scalar(4), // EXT4
  0x8a: long(1), // LONG1
  0x8b: long(4), // LONG4

  0x8c: string("text", 1), // SHORT_BINUNICODE
  0x58: string("text", 4), // BINUNICODE
  0x8d: string("text", 8), // BINUNICODE8
  0x43: string("bytes", 1), // SHORT_BINBYTES
  0x42: string("bytes", 4), // BINBYTES
  0x8e: string("bytes", 8), // BINBYTES8
  0x96: string("bytes", 8), // BYTEARRAY8

  0x29: container(last(0)), // EMPTY_TUPLE
  0x5d: container(last(0)), // EMPTY_LIST
  0x7d: container(last(0)), // EMPTY_DICT
  0x8f: set(last(0)), // EMPTY_SET
  0x85: container(last(1)), // TUPLE1
  0x86: container(last(2)), // TUPLE2
  0x87: container(last(3)), // TUPLE3
  0x74: container(toMark), // TUPLE
  0x91: set(toMark), // FROZENSET
  0x61: append(last(1)), // APPEND
  0x62: append(last(1)), // BUILD
  0x65: append(toMark), // APPENDS
  0x90: append(toMark), // ADDITEMS
  0x73: setItems(last(2)), // SETITEM
  0x75: setItems(toMark), // SETITEMS

  0x71: put(1), // BINPUT
  0x72: put(4), // LONG_BINPUT
  0x94: (machine) => machine.memo.set(machine.memo.size, machine.top), // MEMOIZE
  0x68: get(1), // BINGET
  0x6a: get(4), // LONG_BINGET

  0x63: (machine) => pushGlobal(machine, machine.line(), machine.line()), // GLOBAL
  0x93: (machine) => pushGlobal(machine, ...machine.pop(2).map(({ text }) => text)), // STACK_GLOBAL
  0x52: call(2), // REDUCE
  0x81: call(2), // NEWOBJ
  0x92: call(3), // NEWOBJ_EX
};
