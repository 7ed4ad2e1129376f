import { isDeepStrictEqual } from "node:util";
import type { Terraform } from "../../clouds/cloud";
import { isObject } from "../../core/json";
import { UNKNOWN, type Wire } from "../../core/wire";
import type { Keys } from "./format";
import { below, isBlocks, isEmpty } from "./shape";

// A plan mixes what the author wrote with what the provider filled in, and does not show `lifecycle`.

/** A provider fills these in, and they are true of the resource all the same. */
const PLACE = ["project", "location", "region"];
/** No provider fills these in. One that is unknown is a dynamic block, which has no expression either. */
const NEVER_FILLED = ["autoscaling", "launch_template", "tag", "taint"];

interface Block {
  readonly planned: Wire;
  /** Left out if the block is new, or the resource is replaced. */
  readonly running?: unknown;
  /** Left out where the configuration does not show them, as in a dynamic block. */
  readonly expressions?: unknown;
}

export interface Inputs {
  readonly values: Wire;
  /** What `ignore_changes` may hold: the counts that the plan leaves alone, and numbers that it does not put back. */
  readonly ignored: Keys[];
}

/** What the author wrote, as far as a plan shows it. */
export function inputsOf(resource: Block, terraform: Terraform): Inputs {
  const ignored: Keys[] = [];

  function written(block: Block, path: Keys): Wire {
    const values: Wire = {};
    for (const [key, value] of Object.entries(block.planned)) {
      if (!isBlocks(value)) {
        if (isIgnored(block, key, terraform)) ignored.push([...path, key]);
        if (isWritten(block, key, terraform)) values[key] = value;
        continue;
      }
      const expression = below(block.expressions, key);
      const isStatic = describes(expression, value);
      if (!isStatic && isKept(block, key) && terraform.computed?.includes(key)) continue;
      values[key] = value.map((item, index) =>
        written(
          {
            planned: isObject(item) ? item : {},
            running: below(below(block.running, key), index),
            expressions: isStatic ? below(expression, index) : undefined,
          },
          [...path, key, index],
        ),
      );
    }
    return values;
  }
  return { values: written(resource, []), ignored };
}

/** A plan has no earlier inputs. State stands in, without what is still there and is no input. */
export function previousInputs(stored: unknown, inputs: unknown, planned: unknown): unknown {
  const inner = (key: string | number): unknown =>
    previousInputs(below(stored, key), below(inputs, key), below(planned, key));
  if (isBlocks(stored)) return stored.map((_, index) => inner(index));
  if (!isObject(stored)) return stored;
  const keys = Object.keys(stored).filter(
    (key) => below(inputs, key) !== undefined || isEmpty(below(planned, key)),
  );
  return Object.fromEntries(keys.map((key) => [key, inner(key)]));
}

function isWritten(block: Block, key: string, terraform: Terraform): boolean {
  const { planned, running, expressions } = block;
  const { computed, outputs, zeroIfUnset, rivals } = terraform;
  const [value, constant] = [planned[key], constantAt(block, key)];
  if (outputs?.includes(key) || constant === null) return false;
  if (constant !== undefined) return true;
  if (expressions !== undefined && below(expressions, key) === undefined)
    return (value === UNKNOWN ? NEVER_FILLED : PLACE).includes(key);

  // The expression may have come to null, as a module's `enabled ? count : null` does.
  const rival = rivals?.includes(key) ? rivals.find((each) => each !== key) : undefined;
  if (value === UNKNOWN) return !(Number(planned[rival ?? ""]) > 0);
  if (running !== undefined && value === 0 && zeroIfUnset?.includes(key)) return false;
  if (!isKept(block, key) || !computed?.includes(key)) return true;
  const isRivalGiven =
    rival !== undefined && (constantAt(block, rival) !== undefined || !isKept(block, rival));
  // A pool that does not scale is taken to have its count written, and one that does its initial count.
  const isLikely = isInitialCount(block, key, terraform)
    ? expressions !== undefined && !isFixed(block, terraform)
    : terraform.counts?.includes(key) === true && key !== rivals?.[1] && isFixed(block, terraform);
  return isLikely && !isRivalGiven;
}

function isIgnored(block: Block, key: string, terraform: Terraform): boolean {
  if (!isKept(block, key)) return false;
  const constant = constantAt(block, key);
  if (
    typeof constant === "number" &&
    typeof block.planned[key] === "number" &&
    constant !== block.planned[key]
  )
    return true;
  // A fix must not take it for granted that an initial count is ignored: a new one replaces the pool.
  if (isInitialCount(block, key, terraform) || !terraform.counts?.includes(key)) return false;
  return key === terraform.rivals?.[1] || !isFixed(block, terraform);
}

/** That of a pool. A cluster has one of the same name, with no count beside it. */
function isInitialCount({ planned }: Block, key: string, { rivals }: Terraform): boolean {
  return key === rivals?.[1] && rivals[0] in planned;
}

function isFixed({ planned }: Block, { switches }: Terraform): boolean {
  return switches?.every((each) => planned[each] === false || isEmpty(planned[each])) === true;
}

function isKept({ planned, running }: Block, key: string): boolean {
  const old = below(running, key);
  return (
    running !== undefined && (isDeepStrictEqual(old, planned[key]) || (isEmpty(old) && isEmpty(planned[key])))
  );
}

function constantAt({ expressions }: Block, key: string): unknown {
  return below(below(expressions, key), "constant_value");
}

/** Not so if some of the blocks are dynamic, or if they are ignored and the cloud has others. */
function describes(expression: unknown, blocks: readonly unknown[]): boolean {
  if (!Array.isArray(expression) || expression.length !== blocks.length) return false;
  return expression.every((expressions: unknown, index) => {
    const name = below(blocks[index], "name");
    return (constantAt({ planned: {}, expressions }, "name") ?? name) === name;
  });
}
