// The little of a browser that the page's modules use as they load.

Object.defineProperty(globalThis, "navigator", { value: { languages: ["en"] } });
globalThis.addEventListener = () => {};
