// Tells the `<-` that assigns from that of `si x<-1`.

const NAME = String.raw`[\p{L}_][\p{L}\p{M}\d_]*`;
const PLACE = String.raw`${NAME}(?:\[[^<]*\]|\^|(?:\.|->)${NAME})*`;
const STATEMENT_START = String.raw`(?:^|;|\b(?:alors|sinon|faire|pour)\s)\s*`;
const ASSIGNMENT = new RegExp(String.raw`${STATEMENT_START}${PLACE}\s*(<-{1,3})$`, "iu");
const FREE_TEXT = /["«“#{]|\/[/*]|\(\*/u;

/** The length of the arrow that ends the start of a line, or 0. In doubt, it is 0. */
export function arrowLength(before: string): number {
  if (!before.endsWith("-") || FREE_TEXT.test(before)) return 0;
  return ASSIGNMENT.exec(before)?.[1]?.length ?? 0;
}
