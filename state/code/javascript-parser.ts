import type * as Acorn from "acorn";
import { parseJson } from "../../core/json";
import { Unreadable } from "./unreadable";

/** The methods of acorn's parser that its plugins replace. */
declare class Parser {
  constructor(options: Acorn.Options, text: string);
  readonly input: string;
  pos: number;
  parse(): unknown;
  next(): void;
  parseStatement(context: unknown, isTopLevel?: boolean, exported?: unknown): Acorn.AnyNode;
  parseLiteral(value: unknown): Acorn.AnyNode;
  readString(quote: number): void;
  finishToken(type: Acorn.TokenType, value: unknown): void;
}

type Visitor = (statement: Acorn.AnyNode) => void;

/** Stands for every number too small to be a time, since a list of them is the densest tree that a text can make. */
export const SMALL_NUMBER: Acorn.AnyNode = { type: "Literal", value: 0, start: 0, end: 0 };
const LARGE_NUMBER = 1e9;
const LONG_STRING = 10_000;
const VISITED: Acorn.AnyNode = { type: "EmptyStatement", start: 0, end: 0 };

/** The serializer writes `with`, and lifts functions out of their modules and classes with whatever was valid there. */
const OPTIONS: Acorn.Options = {
  ecmaVersion: "latest",
  sourceType: "script",
  allowImportExportEverywhere: true,
  allowReturnOutsideFunction: true,
  allowSuperOutsideMethod: true,
  checkPrivateFields: false,
};

let parserClass: (new (text: string, visit: Visitor) => Parser) | undefined;

/** Parses and never runs. Each top-level statement is dropped once it is visited: the whole tree would take gigabytes. */
export function visitStatements(text: string, visit: Visitor): void {
  parserClass ??= loadParser();
  try {
    new parserClass(text, visit).parse();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (error.message.startsWith("Not enough stack space"))
      throw new Unreadable("it is nested deeper than the parser can go");
    const { loc } = error as SyntaxError & { loc?: Acorn.Position };
    throw new Unreadable(`it is not valid JavaScript (line ${loc?.line})`);
  }
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== text[start]) at += text[at] === "\\" ? 2 : 1;
  return at + 1;
}

function loadParser(): NonNullable<typeof parserClass> {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most stacks have no serialized code
  const acorn = require("acorn") as { Parser: typeof Parser; tokTypes: typeof Acorn.tokTypes };
  return class extends acorn.Parser {
    constructor(
      text: string,
      private readonly visit: Visitor,
    ) {
      super(OPTIONS, text);
    }

    override parseStatement(context: unknown, isTopLevel?: boolean, exported?: unknown): Acorn.AnyNode {
      const statement = super.parseStatement(context, isTopLevel, exported);
      if (!isTopLevel) return statement;
      this.visit(statement);
      return VISITED;
    }

    override parseLiteral(value: unknown): Acorn.AnyNode {
      if (typeof value !== "number" || value >= LARGE_NUMBER) return super.parseLiteral(value);
      this.next();
      return SMALL_NUMBER;
    }

    /** The serializer writes captured text as JSON. Acorn would keep a piece of it in memory for every escape. */
    override readString(quote: number): void {
      const end = endOfString(this.input, this.pos);
      const value = end - this.pos > LONG_STRING ? parseJson(this.input.slice(this.pos, end)) : undefined;
      if (value === undefined) return super.readString(quote);
      this.pos = end;
      this.finishToken(acorn.tokTypes.string, value);
    }

    // These checks find no string, and acorn takes quadratic time over them in a scope with very many names.
    declareName(): void {}
    validateRegExpPattern(): void {}
  };
}
