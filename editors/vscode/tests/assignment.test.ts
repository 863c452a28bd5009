import assert from "node:assert/strict";
import { test } from "node:test";
import { arrowLength } from "../src/assignment.ts";

test("an assignment's arrow is found", () => {
  const lines = [
    "x<-",
    "  été <-",
    "t[i + 1][j].nom <-",
    "p^.x <-",
    "POUR i <-",
    "si a alors b <-",
  ];
  for (const line of lines) assert.equal(arrowLength(line), 2, line);
  assert.equal(arrowLength("x <--"), 3);
});

test("a comparison, a text and a comment are left alone", () => {
  const lines = ["si x<-", "si(x)<-", "b ← x<-", "écrire x<-", 'écrire "a; x <-', "// x <-", "x -"];
  for (const line of lines) assert.equal(arrowLength(line), 0, line);
});
