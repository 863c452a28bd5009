// Bytes as text.

import { part } from "./dom.ts";

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** What the build has put in an element, with gzip and base 64. The element is then removed. */
export function takePacked(id: string): Response {
  const holder = part(id);
  const packed = new Blob([fromBase64(holder.textContent)]);
  holder.remove();
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
}
