// Explains why the game cannot start. It runs before the modules and also in browsers that cannot
// parse them, so it is a classic script in ES2015. index.html has the words.

// Safari 15.4, Chrome 105 and Firefox 121 are the first to have all of these.
const isSupported =
  "HTMLDialogElement" in window && "findLast" in [] && CSS.supports("selector(:has(*))");

/** @param {string} id */
function explain(id) {
  const root = document.documentElement;
  if (!root.hasAttribute("data-trouble")) root.setAttribute("data-trouble", id);
}

if (!isSupported) explain("too-old");

addEventListener(
  "error",
  (event) => {
    const file = event.target;
    const isStyle = file instanceof HTMLLinkElement && file.rel === "stylesheet";
    // A chat app's browser adds scripts of its own, whose faults are not the game's.
    const script = file instanceof HTMLScriptElement ? file.src : String(event.filename);
    const isOurs = script.indexOf(new URL("js/", location.href).href) === 0;
    if (isStyle || (isOurs && !document.querySelector("main"))) explain("not-loaded");
  },
  true,
);
