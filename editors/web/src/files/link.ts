// Files in a link's fragment, which no server is sent. `docs/playground.md` gives the format.

import type { TextFile } from "../engine/protocol.ts";
import { fromBase64, toBase64 } from "../packing.ts";
import { faultOf } from "./names.ts";
import { FIRST_NAME } from "./workspace.ts";

const VERSION = "1";
const LONGEST_LINK = 500_000;
const MOST_BYTES = 1 << 20;
const MOST_FILES = 50;

export interface Shared {
  /** The first is the one to show. */
  files: TextFile[];
  runs: boolean;
}

/** Its message is for the reader. */
export class BadLink extends Error {}

const damaged = (): BadLink =>
  new BadLink(
    "Ce lien est abîmé : il a peut-être été coupé en route. Demandez qu'on vous le renvoie.",
  );
const tooLarge = (): BadLink =>
  new BadLink(`Ce lien est trop gros : il tient au plus ${MOST_FILES} fichiers, et 1 Mo de texte.`);

export async function toFragment({ files, runs }: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(files)]);
  const packed = json.stream().pipeThrough(new CompressionStream("deflate"));
  const base64 = toBase64(new Uint8Array(await new Response(packed).arrayBuffer()));
  const safe = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = `#v=${VERSION}&files=${safe}${runs ? "&run=1" : ""}`;
  if (json.size > MOST_BYTES || files.length > MOST_FILES || fragment.length > LONGEST_LINK) {
    throw tooLarge();
  }
  return fragment;
}

/** Nothing if the fragment is not one of ours. */
export async function fromFragment(fragment: string): Promise<Shared | undefined> {
  const pairs = fragment
    .slice(1)
    .split("&")
    .map((pair) => /^([^=]*)=?(.*)$/s.exec(pair) ?? []);
  const values = new Map(pairs.map(([, key = "", value = ""]) => [key, value]));
  if (!["v", "code", "files"].some((key) => values.has(key))) return undefined;
  if (fragment.length > LONGEST_LINK) throw tooLarge();
  if (Number(values.get("v")) > Number(VERSION)) {
    throw new BadLink(
      "Ce lien vient d'une version plus récente de cette page, qui seule sait l'ouvrir.",
    );
  }
  // A bare `&` in a program would cut it short without a word.
  const isKnown = (key: string): boolean => ["v", "code", "files", "run"].includes(key);
  if (values.size < pairs.length || ![...values.keys()].every(isKnown)) throw damaged();
  try {
    const code = values.get("code");
    const files =
      code === undefined
        ? checked(JSON.parse(await unpacked(values.get("files") ?? "")))
        : [{ name: FIRST_NAME, text: decodeURIComponent(code) }];
    return { files, runs: values.get("run") === "1" };
  } catch (error) {
    throw error instanceof BadLink ? error : damaged();
  }
}

async function unpacked(safe: string): Promise<string> {
  const packed = new Blob([fromBase64(safe.replaceAll("-", "+").replaceAll("_", "/"))]);
  let size = 0;
  // A short link may unpack to any size.
  const bounded = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) output.error();
      else output.enqueue(chunk);
    },
  });
  const bytes = packed
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(bounded);
  try {
    return await new Response(bytes).text();
  } catch {
    throw size > MOST_BYTES ? tooLarge() : damaged();
  }
}

function checked(files: unknown): TextFile[] {
  const isFile = (file: unknown): file is TextFile => {
    const { name, text } = (file ?? {}) as Record<string, unknown>;
    return typeof name === "string" && typeof text === "string" && !faultOf(name);
  };
  if (!Array.isArray(files) || files.length === 0 || !files.every(isFile)) throw damaged();
  if (files.length > MOST_FILES) throw tooLarge();
  if (new Set(files.map((file) => file.name)).size < files.length) throw damaged();
  return files;
}
