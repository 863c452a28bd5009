// What the build writes into the script.

/** The worker's script. */
declare const WORKER: string;

/** Each file of `programs`, by its path there. */
declare const SHIPPED: Record<string, string>;
