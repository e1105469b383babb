const files = import.meta.glob<string>("../../../weights/*.weights", {
  query: "?url",
  import: "default",
  eager: true,
});

/** The address of each built-in game's weights. A worker is made from a blob, so they are whole. */
export const WEIGHTS = Object.fromEntries(
  Object.entries(files).map(([path, address]) => [
    path.replace(/^.*\/|\.weights$/g, ""),
    new URL(address, document.baseURI).href,
  ]),
);
