// Holds the CSS to the `browserslist` of package.json, by MDN's compatibility data.

// The page is whole in a browser that ignores these.
const OPTIONAL = [
  "-webkit-tap-highlight-color",
  "align-content.flex_context.start_end", // used only on grids
  "font-variant-emoji",
  "forced-color-adjust",
  "outline", // before Safari 16.4, it only has square corners
  "overscroll-behavior",
  "scrollbar-color",
  "scrollbar-width",
  "text-size-adjust",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      {
        allow: {
          features: [
            ...OPTIONAL.map((name) => `properties.${name}`),
            "at-rules.media.forced-colors",
          ],
        },
      },
    ],
    // The plugin misses the rest.
    "max-nesting-depth": 0,
    "unit-disallowed-list": ["cqw", "cqh", "cqi", "cqb", "cqmin", "cqmax", "lh", "rlh"],
    "function-disallowed-list": ["color-mix", "light-dark", "oklch", "oklab", "round", "abs"],
    "media-feature-range-notation": "prefix",
    "property-disallowed-list": ["mask"],
  },
};
