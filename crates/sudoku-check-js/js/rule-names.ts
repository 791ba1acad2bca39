// Types that refuse a misspelt rule. A name that is only known to be a `string` is left for the engine to refuse.

import type { RuleName } from "../generated/names.js";

export type { RuleName };

/** Names with commas between them, as they should be. */
type Names<Text extends string> = string extends Text
  ? Text
  : Text extends `${infer First},${infer Rest}`
    ? `${Names<First>},${Names<Rest>}`
    : Text extends ` ${infer Name}`
      ? ` ${Names<Name>}`
      : Text extends RuleName
        ? Text
        : RuleName;

/** Rules as they should be. */
type Rules<Given> = Given extends string
  ? Names<Given>
  : Given extends readonly unknown[]
    ? readonly Rules<Given[number]>[]
    : Given extends { readonly rule: infer Name extends string }
      ? {
          readonly [Key in keyof Given]: Key extends "rule"
            ? Names<Name>
            : Key extends "rules"
              ? Rules<Given[Key]>
              : Given[Key];
        }
      : Given;

/** The option `rules`. */
export type SpeltRules<Given> = Given & Rules<Given>;

/** A board, which may be a row with a list of rules. A text under `rules` is prose. */
export type SpeltBoard<Given> = Given &
  (Given extends { readonly rules: infer List extends readonly unknown[] }
    ? { readonly rules: Rules<List> }
    : unknown);
