export * from "./crowds.js";
export * from "./fields.js";
export * from "./influence.js";
export * from "./placement.js";
export * from "./regions.js";
export * from "./roads.js";
export * from "./routes.js";
export * from "./sight.js";
export type * from "./types.js";
