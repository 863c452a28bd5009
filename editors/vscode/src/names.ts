// As package.json declares them.

export const LANGUAGE = "algo";
export const SETTINGS = "allumette";
