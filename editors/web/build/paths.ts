import { fileURLToPath } from "node:url";

/** From the project's folder. */
export const inProject = (path: string): string =>
  fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export const PAGE = inProject("editors/web/dist/allumette.html");
