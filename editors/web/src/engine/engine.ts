// An engine in a worker. It takes one request at a time, and is replaced if it is lost.

import type { EngineEvent, Order, Problem, Report, Requests, ToWorker } from "./protocol.ts";

export type Kind = keyof Requests;
export type Argument<K extends Kind> = Requests[K][0];
export type Answer<K extends Kind> = Requests[K][1];

export type Outcome<T> =
  | { kind: "done"; answer: T }
  /** If it is lost, so is all that the engine remembered. */
  | { kind: "refused"; problems: Problem[]; isLost?: true };

interface Job {
  request: object;
  onReport: (report: Report) => void;
  finish: (outcome: Outcome<unknown>) => void;
}

const WORKER_ADDRESS = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

export function plainProblem(message: string, hint: string | null = null): Problem {
  return { is_error: true, message, hint, marks: [], notes: [] };
}

const CRASHED = plainProblem(
  "l'interpréteur s'est arrêté net, peut-être faute de mémoire",
  "vos fichiers sont intacts, et vous pouvez réessayer",
);
const TOO_DEEP = plainProblem(
  "ce programme, ou l'une de ses valeurs, est trop imbriqué pour ce navigateur",
  "découpez ses plus longues expressions, ou exécutez-le avec la commande « algo »",
);

/** Half of a surrogate pair is no text for Rust. */
function wellFormed(_: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value;
}

export class Engine {
  private worker: Worker | undefined;
  /** The first is in progress. */
  private readonly jobs: Job[] = [];
  private deadline: ReturnType<typeof setTimeout> | undefined;

  /** After `patience` milliseconds, a request is taken to have crashed. */
  constructor(
    private readonly module: WebAssembly.Module,
    private readonly patience?: number,
  ) {}

  ask<K extends Kind>(
    kind: K,
    argument: Argument<K>,
    onReport: (report: Report) => void = () => undefined,
  ): Promise<Outcome<Answer<K>>> {
    return new Promise((resolve) => {
      const finish = resolve as Job["finish"];
      if (this.jobs.push({ request: { [kind]: argument }, onReport, finish }) === 1) this.begin();
    });
  }

  order(order: Order): void {
    if (this.jobs.length > 0) this.post({ order });
  }

  /** One long calculation hears no order, so its worker is ended after `grace` milliseconds. */
  stop(grace: number): void {
    if (this.jobs.length === 0) return;
    this.order("stop");
    this.deadline ??= setTimeout(() => this.lose([]), grace);
  }

  /** Only the end of a worker gives its memory back. */
  release(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }

  /** Ahead of the first request, if that must be answered at once. */
  start(): Worker {
    if (!this.worker) {
      const worker = (this.worker = new Worker(WORKER_ADDRESS));
      worker.onmessage = ({ data }: MessageEvent<string>) => {
        if (worker === this.worker) this.hear(JSON.parse(data) as EngineEvent);
      };
      worker.onerror = (event) => {
        event.preventDefault();
        if (worker === this.worker) this.lose([CRASHED]);
      };
      worker.postMessage(this.module satisfies ToWorker);
    }
    return this.worker;
  }

  private begin(): void {
    const [job] = this.jobs;
    if (!job) return;
    this.post({ request: job.request });
    if (this.patience) this.deadline = setTimeout(() => this.lose([CRASHED]), this.patience);
  }

  private post(message: object): void {
    this.start().postMessage(JSON.stringify(message, wellFormed) satisfies ToWorker);
  }

  private hear(event: EngineEvent): void {
    if (event.kind === "crashed") {
      this.lose([event.is_too_deep ? TOO_DEEP : CRASHED]);
    } else if (event.kind === "done" || event.kind === "refused") {
      this.finish(event);
    } else {
      this.jobs[0]?.onReport(event);
    }
  }

  private lose(problems: Problem[]): void {
    this.release();
    this.finish({ kind: "refused", problems, isLost: true });
  }

  private finish(outcome: Outcome<unknown>): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    this.jobs.shift()?.finish(outcome);
    this.begin();
  }
}
