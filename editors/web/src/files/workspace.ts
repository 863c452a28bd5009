// The files in the tabs. Every change is stored at once.

import type { TextFile } from "../engine/protocol.ts";
import { folderOf, isProgram, numbered, numberedFile } from "./names.ts";
import * as storage from "./storage.ts";

export interface Watcher {
  /** A file's text is new, or it has come or gone. */
  onFile?(name: string): void;
  onSelect?(): void;
  /** It comes before the other news of those two names. */
  onRename?(name: string, newName: string, where: "here" | "elsewhere"): void;
  /** Another window has deleted the active file. It goes once it is left, unless it is written. */
  onDeleted?(name: string): void;
  /** Nothing, once every file is stored again. */
  onTrouble?(trouble: storage.Trouble | undefined): void;
  /** Another window had changed the file too, and its text is now the copy's. */
  onConflict?(name: string, copy: string): void;
}

export const FIRST_NAME = "programme.algo";

const unified = (text: string): string => text.replace(/\r\r\n|\r\n?/g, "\n");

export class Workspace {
  active = "";
  /** The names of records that are kept and cannot be opened. */
  readonly unreadable = new Set<string>();
  private lastProgram = "";
  /** The active file, if another window has deleted it. Its tab stays under the keys. */
  private deleted: string | undefined;
  private readonly files = new Map<string, storage.StoredFile>();
  /** Each file's text as this window last saw it in storage. */
  private readonly stored = new Map<string, string>();
  private readonly watchers: Watcher[] = [];

  constructor() {
    storage.storedNames().forEach((name) => this.load(name));
    const preferred = storage.preference("active") ?? "";
    this.activate(this.has(preferred) ? preferred : (this.names()[0] ?? ""));
    storage.onOtherWindow((name) => this.follow(name));
    storage.onRenaming((name, newName) => this.followRenaming(name, newName));
  }

  watch(watcher: Watcher): void {
    this.watchers.push(watcher);
  }

  has(name: string): boolean {
    return this.files.has(name);
  }

  text(name: string): string {
    return this.files.get(name)?.text ?? "";
  }

  /** In the order of the tabs. */
  names(): string[] {
    return [...this.files].sort(([, a], [, b]) => a.rank - b.rank).map(([name]) => name);
  }

  /** The active file, unless that holds data: then the program that was seen last. */
  get program(): string {
    return this.has(this.lastProgram)
      ? this.lastProgram
      : (this.names().find(isProgram) ?? this.active);
  }

  /** All that a program may read or write: its folder, by the paths from there. */
  beside(name: string): Map<string, string> {
    const folder = folderOf(name);
    const inside = this.names().filter((each) => each.startsWith(folder));
    return new Map(inside.map((each) => [each.slice(folder.length), this.text(each)]));
  }

  unstored(): string[] {
    return [...this.files.keys()].filter((name) => this.text(name) !== this.stored.get(name));
  }

  isFree(name: string): boolean {
    return !this.has(name) && storage.loadFile(name) === "absent";
  }

  freeName(name: string): string {
    return numberedFile(name, (each) => this.isFree(each));
  }

  select(name: string): void {
    this.activate(name);
    storage.prefer("active", name);
    this.watchers.forEach((watcher) => watcher.onSelect?.());
    if (this.deleted !== undefined && this.deleted !== name) this.follow(this.deleted);
  }

  write(name: string, text: string): void {
    const ranks = [...this.files.values()].map((file) => file.rank);
    const rank = this.files.get(name)?.rank ?? Math.max(0, ...ranks) + 1;
    if (name === this.deleted) this.drop(name);
    this.files.set(name, { text: unified(text), rank });
    this.store();
    this.tell(name);
  }

  /** Under another name if its own is taken by another text. Returns that name. */
  add({ name, text }: TextFile): string {
    const willDo = (each: string): boolean => this.isFree(each) || this.holds({ name: each, text });
    const given = numberedFile(name, willDo);
    this.write(given, text);
    return given;
  }

  /** In a folder that holds nothing else, where they keep their names. Returns that folder. */
  addApart(stem: string, files: TextFile[]): string {
    const willDo = (folder: string): boolean => {
      const inside = [...this.names(), ...storage.storedNames()].filter((name) =>
        name.startsWith(folder),
      );
      const isTheSame = files.every(({ name, text }) => this.holds({ name: folder + name, text }));
      return inside.length === 0 || (isTheSame && new Set(inside).size === files.length);
    };
    const folder = numbered(stem, "/", willDo);
    files.forEach(({ name, text }) => this.write(folder + name, text));
    return folder;
  }

  holds({ name, text }: TextFile): boolean {
    return this.files.get(name)?.text === unified(text);
  }

  /** The new name is free. */
  rename(name: string, newName: string): void {
    const file = this.files.get(name);
    if (!file) return;
    storage.announceRenaming(name, newName);
    // The old record makes room for the new, and comes back if that is still not enough.
    const old = storage.loadFile(name);
    this.forget(name);
    this.files.set(newName, file);
    this.store();
    if (!this.stored.has(newName) && typeof old === "object") storage.storeFile(name, old);
    this.tellRenaming(name, newName, "here");
  }

  remove(name: string): void {
    const position = this.names().indexOf(name);
    this.forget(name);
    this.store();
    if (this.files.size === 0) this.write(this.freeName(FIRST_NAME), "");
    if (!this.has(this.active)) this.select(this.names()[Math.max(0, position - 1)] ?? "");
    this.tell(name);
  }

  private activate(name: string): void {
    this.active = name;
    if (isProgram(name)) this.lastProgram = name;
  }

  private tell(name: string): void {
    this.watchers.forEach((watcher) => watcher.onFile?.(name));
  }

  private tellRenaming(name: string, newName: string, where: "here" | "elsewhere"): void {
    if (this.lastProgram === name) this.lastProgram = isProgram(newName) ? newName : "";
    this.watchers.forEach((watcher) => watcher.onRename?.(name, newName, where));
    if (this.active === name) this.select(newName);
    this.tell(name);
    this.tell(newName);
  }

  private forget(name: string): void {
    if (this.isAsLastSeen(name)) storage.storeFile(name, null);
    this.drop(name);
  }

  /** From this window only. */
  private drop(name: string): void {
    this.files.delete(name);
    this.stored.delete(name);
    if (name === this.deleted) this.deleted = undefined;
  }

  private load(name: string): void {
    const found = storage.loadFile(name);
    if (found === "unreadable") {
      this.unreadable.add(name);
    } else if (found === "absent") {
      this.drop(name);
    } else {
      if (name === this.deleted) this.deleted = undefined;
      this.files.set(name, found);
      this.stored.set(name, found.text);
    }
  }

  private follow(name: string | undefined): void {
    if (name === undefined) {
      this.stored.clear();
      this.store();
    } else if (this.unstored().includes(name)) {
      return;
    } else if (name === this.active && storage.loadFile(name) === "absent") {
      this.deleted = name;
      this.watchers.forEach((watcher) => watcher.onDeleted?.(name));
    } else {
      this.load(name);
      this.tell(name);
    }
  }

  private followRenaming(name: string, newName: string): void {
    const [file, stored] = [this.files.get(name), this.stored.get(name)];
    if (!file || stored === undefined || this.has(newName)) return;
    this.drop(name);
    this.files.set(newName, file);
    this.stored.set(newName, stored);
    this.tellRenaming(name, newName, "elsewhere");
  }

  private isAsLastSeen(name: string): boolean {
    const found = storage.loadFile(name);
    return found === "absent" || (found !== "unreadable" && found.text === this.stored.get(name));
  }

  /** What failed before is tried again. */
  private store(): void {
    const troubles = this.unstored().map((name) => this.storeOne(name));
    this.watchers.forEach((watcher) => watcher.onTrouble?.(troubles.find(Boolean)));
  }

  private storeOne(name: string): storage.Trouble | undefined {
    const found = storage.loadFile(name);
    if (found === "unreadable") return "forbidden";
    const isTheirs =
      found !== "absent" && ![this.stored.get(name), this.text(name)].includes(found.text);
    if (isTheirs) {
      const copy = this.freeName(name);
      const trouble = storage.storeFile(copy, found);
      if (trouble) return trouble;
      this.load(copy);
      this.stored.set(name, found.text);
      this.tell(copy);
      this.watchers.forEach((watcher) => watcher.onConflict?.(name, copy));
    }
    const trouble = storage.storeFile(name, this.files.get(name) ?? null);
    if (!trouble) this.stored.set(name, this.text(name));
    return trouble;
  }
}
