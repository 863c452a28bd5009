// What the console shows. Under a flood it keeps the end, and draws less often.

import { element, part } from "../dom.ts";
import type { Batch } from "../engine/protocol.ts";

/** Weights stand for the work of laying out: one a character, and these. */
const LINE_WEIGHT = 25;
const NODE_WEIGHT = 80;
const KEPT_WEIGHT = 400_000;
/** Only the blocks that are in sight are laid out. */
const BLOCK_WEIGHT = 5000;
/** Drawing may take one part in so many of the time. */
const REST_FACTOR = 5;

/** A text in the flow of the output, or else something set apart. */
type Item = { weight: number } & (
  { text: string; className: string } | { draw: () => HTMLElement }
);

interface Block {
  node: HTMLElement;
  weight: number;
}

function lineCount(text: string): number {
  return text.split("\n").length - 1;
}

/** Drops the oldest of some things until the rest is light enough, and returns them. */
function dropOldest<T extends { weight: number }>(things: T[]): T[] {
  let weight = 0;
  return things.splice(
    0,
    1 + things.findLastIndex((thing) => (weight += thing.weight) > KEPT_WEIGHT),
  );
}

export class Transcript {
  private readonly node = part("transcript");
  private readonly cutNotice = element(
    "p",
    "note",
    "… La sortie est très longue : seule sa fin est gardée.",
  );
  private blocks: Block[] = [];
  /** The block that the next text goes on. */
  private open: Block | undefined;
  private pending: Item[] = [];
  private start: "kept" | "cleared" | "cut" = "kept";
  private timer: ReturnType<typeof setTimeout> | undefined;
  private restsUntil = 0;

  clear(): void {
    this.pending = [];
    this.start = "cleared";
    this.schedule();
  }

  write({ is_cleared, is_cut, pieces }: Batch): void {
    if (is_cleared || is_cut) this.clear();
    if (is_cut) this.start = "cut";
    for (const { text, colour } of pieces) {
      this.addText(text, colour === null ? "out" : `out colour-${colour}`);
    }
    // A hidden tab seldom draws.
    if (dropOldest(this.pending).length > 0) this.start = "cut";
  }

  /** What was typed. */
  echo(text: string): void {
    this.addText(text + "\n", "in");
  }

  note(text: string, className = "note"): void {
    this.addApart(() => element("p", className, text));
  }

  addApart(draw: () => HTMLElement): void {
    this.pending.push({ draw, weight: 3 * NODE_WEIGHT });
    this.schedule();
  }

  /** `follows` scrolls to the end even if the reader has gone back. */
  draw(follows = false): void {
    const started = performance.now();
    clearTimeout(this.timer);
    this.timer = undefined;
    const { scrollHeight, scrollTop, clientHeight } = this.node;
    const isAtEnd = scrollHeight - scrollTop - clientHeight < 40;
    if (dropOldest(this.pending).length > 0) this.start = "cut";
    if (this.start !== "kept") {
      this.node.replaceChildren(...(this.start === "cut" ? [this.cutNotice] : []));
      [this.blocks, this.open] = [[], undefined];
    }
    this.pending.splice(0).forEach((item) => this.append(item));
    const dropped = dropOldest(this.blocks);
    dropped.forEach((block) => block.node.remove());
    if (dropped.length > 0) this.node.prepend(this.cutNotice);
    if (follows || isAtEnd || this.start !== "kept") this.node.scrollTop = this.node.scrollHeight;
    this.start = "kept";
    this.restsUntil = started + REST_FACTOR * (performance.now() - started);
  }

  private schedule(): void {
    this.timer ??= setTimeout(() => this.draw(), this.restsUntil - performance.now());
  }

  /** In parts that end with a line where they can. */
  private addText(whole: string, className: string): void {
    const LONGEST = 1000;
    for (let start = 0; start < whole.length;) {
      const most = whole.slice(start, start + LONGEST).replace(/[\uD800-\uDBFF]$/, "");
      const text = most.slice(0, most.lastIndexOf("\n") + 1) || most || whole.slice(start);
      this.pending.push({
        text,
        className,
        weight: NODE_WEIGHT + text.length + LINE_WEIGHT * lineCount(text),
      });
      start += text.length;
    }
    this.schedule();
  }

  private append(item: Item): void {
    if ("draw" in item) {
      this.add(item.draw(), item.weight);
      this.open = undefined;
      return;
    }
    const block = (this.open ??= this.add(element("div", "flow"), 0));
    block.node.append(element("span", item.className, item.text));
    block.weight += item.weight;
    if (block.weight > (item.text.endsWith("\n") ? BLOCK_WEIGHT : 10 * BLOCK_WEIGHT)) {
      block.node.classList.add("full");
      block.node.style.setProperty("--lines", String(lineCount(block.node.textContent) || 1));
      this.open = undefined;
    }
  }

  private add(node: HTMLElement, weight: number): Block {
    const block = { node, weight };
    this.blocks.push(block);
    this.node.append(node);
    return block;
  }
}
