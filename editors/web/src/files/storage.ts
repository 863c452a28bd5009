// What the browser keeps. Each file has a key of its own, so that two windows never write over
// each other's files. `docs/playground.md` gives the format.

const VERSION = 1;
const FILE_KEY = "allumette:file:";
const PREFERENCES_KEY = "allumette:preferences";
const RENAMING_KEY = "allumette:renaming";

export interface StoredFile {
  text: string;
  /** Tabs are in this order. */
  rank: number;
}

export type Trouble = "full" | "forbidden";

/** A record that a later release wrote, or that is damaged, is left as it is. */
export type Found = StoredFile | "absent" | "unreadable";

function parsed(raw: string): Record<string, unknown> | undefined {
  try {
    const record = JSON.parse(raw) as Record<string, unknown> | null;
    return record?.version === VERSION ? record : undefined;
  } catch {
    return undefined;
  }
}

function get(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

function set(key: string, record: object | null): Trouble | undefined {
  try {
    if (record) localStorage.setItem(key, JSON.stringify({ version: VERSION, ...record }));
    else localStorage.removeItem(key);
    return undefined;
  } catch (error) {
    return error instanceof DOMException && error.name === "QuotaExceededError"
      ? "full"
      : "forbidden";
  }
}

const nameOf = (key: string): string[] =>
  key.startsWith(FILE_KEY) ? [key.slice(FILE_KEY.length)] : [];

export function storedNames(): string[] {
  try {
    return Object.keys(localStorage).flatMap(nameOf);
  } catch {
    return [];
  }
}

export function loadFile(name: string): Found {
  const raw = get(FILE_KEY + name);
  if (raw === null) return "absent";
  const { text, rank } = parsed(raw) ?? {};
  return typeof text === "string" && typeof rank === "number" ? { text, rank } : "unreadable";
}

export function storeFile(name: string, file: StoredFile | null): Trouble | undefined {
  return set(FILE_KEY + name, file);
}

/** Other windows hear this before they see one record go and another come. It is not kept. */
export function announceRenaming(from: string, to: string): void {
  set(RENAMING_KEY, { from, to });
  set(RENAMING_KEY, null);
}

/** Without a name, all the storage was cleared. */
export function onOtherWindow(listener: (name?: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key === null) listener();
    else nameOf(key).forEach((name) => listener(name));
  });
}

export function onRenaming(listener: (from: string, to: string) => void): void {
  addEventListener("storage", ({ key, newValue }) => {
    const { from, to } = (key === RENAMING_KEY ? parsed(newValue ?? "") : undefined) ?? {};
    if (typeof from === "string" && typeof to === "string") listener(from, to);
  });
}

type Preference = "active" | "theme" | "size";

const preferences = (): Record<string, unknown> | undefined =>
  parsed(get(PREFERENCES_KEY) ?? JSON.stringify({ version: VERSION }));

export function preference(name: Preference): string | undefined {
  const value = preferences()?.[name];
  return typeof value === "string" ? value : undefined;
}

/** Nothing is lost if it fails. */
export function prefer(name: Preference, value: string): void {
  const others = preferences();
  if (others) set(PREFERENCES_KEY, { ...others, [name]: value });
}
