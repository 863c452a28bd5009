// What a result was made from: a program, and each file that the engine looked for on its behalf.

import type { Program, Report } from "../engine/protocol.ts";
import { folderOf } from "../files/names.ts";
import type { Workspace } from "../files/workspace.ts";
import { constants } from "../settings.ts";

/** By their names. One that was sought and not found has no text. */
type Texts = Map<string, string | undefined>;

/** Its event `grown` says that it has one more file. */
export class Basis extends EventTarget {
  /** As the settings had them. */
  readonly constants = constants().join("\n");
  /** As the request had them. */
  private readonly sources: Texts = new Map();
  /** As a run last read them, or left them itself. */
  private readonly data: Texts = new Map();

  /** `name` is the tab of `program`, whose texts may be older than the tabs'. */
  constructor(
    private readonly workspace: Workspace,
    readonly name: string,
    private readonly program: Program,
  ) {
    super();
    this.use(program.name);
  }

  readonly hear = (report: Report): void => {
    if (report.kind === "uses") this.use(report.name);
    if (report.kind === "wants_file" && report.is_read) {
      const name = folderOf(this.name) + report.name;
      this.data.set(name, this.textOf(name));
      this.dispatchEvent(new Event("grown"));
    }
  };

  /** By its path from the program's folder. */
  use(path: string): void {
    const [{ files }, name] = [this.program, folderOf(this.name) + path];
    if (this.sources.has(name)) return;
    this.sources.set(name, Object.hasOwn(files, path) ? files[path] : undefined);
    this.dispatchEvent(new Event("grown"));
  }

  /** A run does not put its own result out of date by writing to a file that it has read. */
  whileItWrites(name: string, write: () => void): void {
    const wasCurrent = this.data.has(name) && this.data.get(name) === this.textOf(name);
    if (wasCurrent) this.data.delete(name);
    write();
    if (wasCurrent) this.data.set(name, this.textOf(name));
  }

  includes(name: string): boolean {
    return this.sources.has(name) || this.data.has(name);
  }

  changedSource(): string | undefined {
    return this.firstChanged(this.sources);
  }

  changedFile(): string | undefined {
    return this.changedSource() ?? this.firstChanged(this.data);
  }

  private firstChanged(texts: Texts): string | undefined {
    return [...texts].find(([name, text]) => text !== this.textOf(name))?.[0];
  }

  private textOf(name: string): string | undefined {
    return this.workspace.has(name) ? this.workspace.text(name) : undefined;
  }
}
