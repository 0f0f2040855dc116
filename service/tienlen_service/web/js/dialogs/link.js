// A link to pass on: its QR code, its text, and the buttons that copy or share it.

import { button, html, PRIMARY, svg } from "../dom.js";
import { tr } from "../language.js";
import { toast } from "../toast.js";
import { textField } from "./text-fields.js";

const QR_MARGIN = 4;

/** The page's own address, from which the server makes a link. */
export const pageUrl = location.origin + location.pathname;

/**
 * Offers the buttons, and returns the dialog's content.
 * @param {import("./dialog.js").Dialog} dialog
 * @param {string} url @param {string[]} qrRows @param {string} advice
 */
export function showLink(dialog, url, qrRows, advice) {
  const link = textField(tr("Link"), { readonly: true, value: url });
  const copy = () => {
    link.input.select();
    // `navigator.clipboard` does not exist on plain HTTP, which is how most friends arrive.
    if (document.execCommand("copy")) toast(tr("The link is copied."));
  };
  // eslint-disable-next-line tscompat/tscompat -- it is offered only where it exists
  const share = () => navigator.share({ title: "Tiến lên", url }).catch(() => "cancelled");
  dialog.offer(
    "share" in navigator && button(tr("Share"), share, { icon: "share" }),
    button(tr("Copy the link"), copy, PRIMARY),
  );
  const words = html("div", { class: "stack" }, html("p", {}, advice), link.element);
  return html("div", { class: "columns" }, qrCode(qrRows), words);
}

/** @param {string[]} rows */
function qrCode(rows) {
  const squares = rows.flatMap((row, y) =>
    [...row].map((square, x) => (square === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const size = rows.length + 2 * QR_MARGIN;
  const viewBox = `${-QR_MARGIN} ${-QR_MARGIN} ${size} ${size}`;
  const attributes = { class: "qr", viewBox, role: "img", "aria-label": tr("QR code") };
  return svg("svg", attributes, svg("path", { d: squares.join("") }));
}
